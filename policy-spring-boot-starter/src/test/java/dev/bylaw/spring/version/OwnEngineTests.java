package dev.bylaw.spring.version;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyExtension;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.Request;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.model.PolicySet;
import dev.bylaw.spring.PrincipalMapper;
import dev.bylaw.spring.autoconfigure.PolicyObservationAutoConfiguration;
import dev.bylaw.spring.autoconfigure.ReloadAutoConfiguration;
import dev.bylaw.spring.autoconfigure.RepositoryAutoConfiguration;
import dev.bylaw.spring.jdbc.Pools;
import dev.bylaw.spring.repository.PolicyRepository;
import dev.bylaw.spring.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.endpoint.web.WebEndpointAutoConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementContextAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.jackson.autoconfigure.JacksonAutoConfiguration;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.boot.servlet.autoconfigure.actuate.web.ServletManagementContextAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.web.servlet.config.annotation.PathMatchConfigurer;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.util.pattern.PathPatternParser;
import tools.jackson.databind.json.JsonMapper;

/** Whoever makes the loader or the engine, a real server follows each change or does not start. */
class OwnEngineTests {
  private static final String ROUTES =
      "{id: routes, statements: [{action: /**}, {effect: deny, action: %s}]}";
  private static final String STORED =
      "{id: own, tenantId: acme, statements: {effect: deny, action: /stored}}";

  @TempDir Path folder;

  @BeforeEach
  void writeTheFirstVersion() throws IOException {
    Files.writeString(folder.resolve("routes.yml"), ROUTES.formatted("/first"));
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Defaults.class,
        OwnLoader.class,
        SelfLoaded.class,
        LoadedFromOurs.class,
        OwnHolder.class,
        Wrapper.class,
        LateWrapper.class
      })
  void keepsReloadStoredPoliciesAndLetterCase(Class<?> beans) throws IOException {
    try (TestServer server = start(beans, true, true)) {
      server.bean(PolicyReloader.class).poll(() -> Duration.ofNanos(System.nanoTime()));
      server.bean(PolicyReloader.class).poll(() -> Duration.ofNanos(System.nanoTime()));
      assertThat(server.bean(Compilations.class)).hasValue(1);
      String first = versionOfDenial(server, "/FIRST");
      assertThat(shown(server, "")).isEqualTo(first);

      server
          .bean(PolicyRepository.class)
          .save("acme", "own", STORED, PolicyRepository.NEW, "admin");
      String stored = versionOfDenial(server, "/STORED");
      assertThat(stored)
          .startsWith(first)
          .isNotEqualTo(first)
          .isEqualTo(shown(server, "?tenant=acme"));
      assertThat(shown(server, "?tenant=globex")).isEqualTo(first);

      Files.writeString(folder.resolve("routes.yml"), ROUTES.formatted("/second"));
      await().until(() -> !shown(server, "").equals(first));
      assertThat(server.status("customer", "/FIRST")).isEqualTo(404);
      assertThat(versionOfDenial(server, "/SECOND"))
          .isNotEqualTo(stored)
          .startsWith(shown(server, ""))
          .isEqualTo(versionOfDenial(server, "/Stored"))
          .isEqualTo(shown(server, "?tenant=acme"));
    }
  }

  @Test
  void aWrappersOwnRuleIsEnforced() {
    try (TestServer server = start(Wrapper.class, true, true)) {
      assertThat(server.status("customer", "/maintenance")).isEqualTo(403);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {Unrelated.class, KeptOneVersion.class})
  void anEngineThatWouldMissAChangeStartsOnlyWithoutThoseFeatures(Class<?> beans) {
    assertThatThrownBy(() -> start(beans, true, false).close())
        .hasMessageContaining(
            "policy.reload is enabled, but the application has its own PolicyEngine");
    assertThatThrownBy(() -> start(beans, false, true).close())
        .hasMessageContaining(
            "policy.repository is enabled, but the application has its own PolicyEngine");
    try (TestServer server = start(beans, false, false)) {
      assertThat(server.status("customer", "/FIRST")).isEqualTo(403);
      assertThat(server.bean(Compilations.class)).hasValue(1);
    }
  }

  @Test
  void aBeanCannotBeGivenOneVersionThatReloadWouldLeaveBehind() {
    assertThatThrownBy(() -> start(WantsOneVersion.class, true, false).close())
        .hasMessageContaining(LoadedPolicies.class.getName());
  }

  private TestServer start(Class<?> beans, boolean reload, boolean repository) {
    return TestServer.start(
        """
        folder: %s
        spring.datasource.url: %s
        management.endpoints.web.exposure.include: policies
        policy:
          locations: file:${folder}
          reload: {enabled: %s, poll-interval: 20ms, quiet-period: 60ms}
          repository: {enabled: %s, may-grant: []}
        """
            .formatted(folder, Pools.h2Url(), reload, repository),
        beans,
        Shop.class);
  }

  private static String versionOfDenial(TestServer server, String path) {
    assertThat(server.status("customer", path)).as(path).isEqualTo(403);
    return server.audit().last().decision().version();
  }

  private static String shown(TestServer server, String query) {
    return JsonMapper.shared()
        .readTree(server.get("admin", "/actuator/policies" + query).body())
        .get("version")
        .asString();
  }

  static class Defaults {}

  static class OwnLoader {
    @Bean
    PolicyLoader loader(@Value("${folder}") String folder, Compilations compilations) {
      return new PolicyLoader().add(Path.of(folder)).extension(compilations);
    }
  }

  static class SelfLoaded {
    @Bean
    LoadedPolicies policyEngine(@Value("${folder}") String folder, Compilations compilations) {
      return new PolicyLoader().add(Path.of(folder)).extension(compilations).load();
    }
  }

  static class LoadedFromOurs {
    @Bean
    PolicyEngine engine(PolicyLoader loader) {
      return loader.load();
    }
  }

  static class OwnHolder {
    @Bean
    PolicyVersions versions(PolicyLoader loader) {
      return new PolicyVersions(loader.load());
    }
  }

  static class Wrapper {
    @Bean
    PolicyEngine policyEngine(PolicyVersions versions) {
      return new Maintenance(() -> versions);
    }
  }

  static class LateWrapper {
    @Bean
    PolicyEngine engine(ObjectProvider<PolicyVersions> versions) {
      return new Maintenance(versions::getObject);
    }
  }

  static class Unrelated {
    @Bean
    PolicyEngine engine(PolicyLoader loader) {
      PolicyEngine hidden = loader.load();
      return new Maintenance(() -> hidden);
    }
  }

  static class KeptOneVersion {
    @Bean
    PolicyEngine engine(PolicyVersions versions) {
      PolicyEngine kept = versions.inForce();
      return new Maintenance(() -> kept);
    }
  }

  static class WantsOneVersion extends SelfLoaded {
    @Bean
    String description(LoadedPolicies policies) {
      return policies.policies().version();
    }
  }

  /** Adds a rule of its own, and implements only what it must. */
  private record Maintenance(Supplier<PolicyEngine> policy) implements PolicyEngine {
    @Override
    public Decision decide(PolicyPrincipal principal, Call call) {
      return isClosed(call) ? Decision.denied("closed") : policy.get().decide(principal, call);
    }

    @Override
    public Decision preview(PolicyPrincipal principal, Call call) {
      return isClosed(call) ? Decision.denied("closed") : policy.get().preview(principal, call);
    }

    private static boolean isClosed(Call call) {
      return call instanceof Request request && request.path().equals("/maintenance");
    }

    @Override
    public Explanation explain(PolicyPrincipal principal, Call call) {
      return policy.get().explain(principal, call);
    }

    @Override
    public Reach reach(PolicyPrincipal principal, Call call) {
      return policy.get().reach(principal, call);
    }

    @Override
    public PolicySet policies() {
      return policy.get().policies();
    }
  }

  /** Each compilation asks an extension to register. */
  @SuppressWarnings("serial")
  static class Compilations extends AtomicInteger implements PolicyExtension {
    @Override
    public void register(Registry registry) {
      incrementAndGet();
    }
  }

  @ImportAutoConfiguration({
    ReloadAutoConfiguration.class,
    RepositoryAutoConfiguration.class,
    PolicyObservationAutoConfiguration.class,
    DataSourceAutoConfiguration.class,
    JacksonAutoConfiguration.class,
    EndpointAutoConfiguration.class,
    WebEndpointAutoConfiguration.class,
    ManagementContextAutoConfiguration.class,
    ServletManagementContextAutoConfiguration.class
  })
  static class Shop implements WebMvcConfigurer {
    @Bean
    Compilations compilations() {
      return new Compilations();
    }

    @Bean
    PrincipalMapper everyoneIsOfAcme() {
      return authentication -> PolicyPrincipal.builder("user").tenantId("acme").build();
    }

    @Override
    public void configurePathMatch(PathMatchConfigurer paths) {
      PathPatternParser parser = new PathPatternParser();
      parser.setCaseSensitive(false);
      paths.setPatternParser(parser);
    }
  }
}
