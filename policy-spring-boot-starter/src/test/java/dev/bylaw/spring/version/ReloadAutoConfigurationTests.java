package dev.bylaw.spring.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.load.TenantBounds;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.autoconfigure.ReloadAutoConfiguration;
import dev.bylaw.spring.support.Repeater;
import dev.bylaw.spring.testing.Contexts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ReloadAutoConfigurationTests {
  private static final ConditionFactory SOON =
      await().atMost(Duration.ofSeconds(30)).pollInterval(Duration.ofMillis(5));
  private static final int FILES = 8;

  @TempDir Path folder;

  @Test
  void isOffByDefault() {
    Contexts.with("")
        .withConfiguration(AutoConfigurations.of(ReloadAutoConfiguration.class))
        .run(context -> assertThat(context).hasNotFailed().doesNotHaveBean(PolicyReloader.class));
  }

  @ParameterizedTest
  @CsvSource({
    "policy.reload.enable=true, policy.reload.enable",
    "policy.reload.poll-interval=0, poll-interval must be positive",
    "policy.reload.quiet-period=0, quiet-period must be positive"
  })
  void aWrongSettingFailsTheStart(String setting, String message) {
    reloading()
        .withPropertyValues(setting)
        .run(context -> assertThat(context).getFailure().hasStackTraceContaining(message));
  }

  @Test
  void isOnHoweverTheBinderSpellsTrue() {
    reloading()
        .withPropertyValues("policy.reload.enabled=yes")
        .run(context -> assertThat(context).hasSingleBean(PolicyReloader.class));
  }

  @Test
  void anOptionalFolderThatVanishesKeepsItsPoliciesInForce() throws IOException {
    Path mount = Files.createDirectory(folder.resolve("mount"));
    Files.writeString(mount.resolve("a.yml"), "{id: a, statements: {action: /a, effect: deny}}");
    reloading()
        .withPropertyValues("policy.locations=optional:file:" + mount)
        .run(context -> {
          Files.move(mount, folder.resolve("gone"));

          SOON.until(() -> context.getBean(PolicyReloader.class).status().failure() != null);
          assertThat(context.getBean(PolicyEngine.class).policies().policies()).hasSize(1);
        });
  }

  @Test
  void watchesUnderLazyInitializationAndAgainAfterARestart() {
    reloading()
        .withInitializer(context ->
            context.addBeanFactoryPostProcessor(new LazyInitializationBeanFactoryPostProcessor()))
        .run(context -> {
          PolicyEngine engine = context.getBean(PolicyEngine.class);
          Files.writeString(folder.resolve("a.yml"), "id: a");
          SOON.until(() -> engine.policies().policies().size() == 1);

          context.stop();
          assertThat(context.getBean(Repeater.class).isRunning()).isFalse();
          context.start();
          Files.writeString(folder.resolve("b.yml"), "id: b");
          SOON.until(() -> engine.policies().policies().size() == 2);
        });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {id: p, type: system, attachTo: {roles: ROLE_SUPPORT}}                        | with its prefix
          {id: p, rules: {id: r, match: {toolName: exec, command: rm}, action: deny}}   | has no command
          """)
  void whatWouldFailTheStartIsNotReloaded(String policy, String error) {
    reloading()
        .withBean(Tools.class)
        .run(context -> {
          String version = context.getBean(PolicyEngine.class).policies().version();
          PolicyReloader reloader = context.getBean(PolicyReloader.class);

          Files.writeString(folder.resolve("p.yml"), policy);

          SOON.untilAsserted(
              () -> assertThat(reloader.status().details().toString()).contains(error));
          assertThat(context.getBean(PolicyEngine.class).policies().version()).isEqualTo(version);
        });
  }

  /**
   * Every file of a version adds that version's number to a tool call's warnings, so one decision
   * shows which files it saw. Versions come about as fast as they can be loaded.
   */
  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Needs symbolic links")
  void underLoadEachDecisionSeesOneWholeVersionAndTheStoredPolicies() throws IOException {
    Volume volume = new Volume(folder);
    volume.publish(version(0));
    reloading()
        .withPropertyValues("policy.reload.poll-interval=1ms", "policy.reload.quiet-period=1ms")
        .run(context -> {
          PolicyVersions engine = context.getBean(PolicyVersions.class);
          engine.setCeiling(TenantBounds.of(List.of("*"), List.of()));
          PolicySource own =
              new PolicySource("own", "{id: own, tenantId: acme, statements: {action: /own}}");
          engine.store(List.of(engine.inForce().compile("acme", List.of(own))));
          Set<String> seen = ConcurrentHashMap.newKeySet();
          ExecutorService threads = Executors.newFixedThreadPool(3);
          List<CompletableFuture<Void>> callers =
              Stream.generate(() -> CompletableFuture.runAsync(() -> call(engine, seen), threads))
                  .limit(3)
                  .toList();
          try {
            for (int number = 1; number < 5000 && seen.size() < 30; number++) {
              volume.publish(version(number));
              Thread.sleep(number % 20);
            }
          } finally {
            threads.shutdownNow();
          }

          callers.forEach(CompletableFuture::join);
          assertThat(seen).hasSizeGreaterThanOrEqualTo(30);
        });
  }

  private static void call(PolicyEngine engine, Set<String> seen) {
    PolicyPrincipal customer = PolicyPrincipal.builder("customer").tenantId("acme").build();
    ToolCall call = ToolCall.of("default", "search", new ToolCall.Sender("test", "customer"));
    while (!Thread.interrupted()) {
      Decision decision = engine.decide(customer, call);
      assertThat(decision.warnings()).hasSize(FILES).containsOnly(decision.warnings().get(0));
      assertThat(engine.decide(customer, Request.of("GET", "/own")).permitted()).isTrue();
      seen.add(decision.warnings().get(0));
    }
  }

  private static Map<String, String> version(int number) {
    Map<String, String> files = new HashMap<>();
    for (int file = 0; file < FILES; file++) {
      files.put(
          file + ".yml",
          "{id: p%d, rules: {id: r%d, match: {}, action: warn, reason: v%d}}"
              .formatted(file, file, number));
    }
    return files;
  }

  private ApplicationContextRunner reloading() {
    return Contexts.with("")
        .withConfiguration(AutoConfigurations.of(ReloadAutoConfiguration.class))
        .withPropertyValues(
            "policy.locations=optional:file:" + folder,
            "policy.reload.enabled=true",
            "policy.reload.poll-interval=10ms",
            "policy.reload.quiet-period=30ms");
  }

  static class Tools {
    @PolicyCheck
    public String exec(String line) {
      return line;
    }
  }
}
