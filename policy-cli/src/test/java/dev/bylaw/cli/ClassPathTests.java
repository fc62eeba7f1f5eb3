package dev.bylaw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command beside an application that is compiled here, and is not on the tests' class path. */
class ClassPathTests {

  private static final String EVEN =
      """
      public class Even implements PolicyExtension {
        public void register(Registry registry) {
          registry.function("even", 1, (call, it) -> it.get(0) instanceof Number n && n.intValue() % 2 == 0);
        }
      }\
      """;
  private static final String POLICY =
      "{id: p, statements: {action: pick, condition: even(resource.n)}}";
  private static final String CALLS =
      """
      {"action": "pick", "resource": {"n": 2}}
      {"action": "pick", "resource": {"n": 3}}
      """;

  @TempDir private Path folder;

  private record Result(int status, String out, String err) {}

  @Test
  void everyCommandUsesAnExtensionThatIsJustAClass() throws IOException {
    String classes = compile(Map.of("Even", EVEN));
    String policy = write("p.yml", POLICY);
    String suite =
        write(
            "suite.yml",
            "{locations: p.yml, cases: {action: pick, resource: {n: 2}, expect: allow}}");

    assertThat(run("", "check", policy).status()).isOne();
    assertThat(run("", "check", "--classpath", classes, policy).status()).isZero();
    assertThat(run(CALLS, "decide", "--classpath", classes, policy).out())
        .containsSubsequence("\"allow\"", "\"deny\"");
    assertThat(run("", "test", "--classpath", classes, suite).out()).contains("1 passed, 0 failed");
    assertThat(run(CALLS, "diff", "--classpath", classes, policy, policy).status()).isZero();
  }

  @Test
  void anExtensionCountsOnceHoweverOftenItIsDeclared() throws IOException {
    String config =
        "class Config { @org.springframework.context.annotation.Bean PolicyExtension even() { return new Even(); } }";
    String classes = compile(Map.of("Even", EVEN, "Config", config));
    write("classes/META-INF/services/dev.bylaw.PolicyExtension", "shop.Even");

    Result result = run(CALLS, "decide", "--classpath", classes, write("p.yml", POLICY));

    assertThat(result.err()).isEmpty();
    assertThat(result.status()).isZero();
  }

  @Test
  void anExtensionThatNeedsBeansIsCheckedButDecidesNothing() throws IOException {
    String config =
        """
        class Config {
          @org.springframework.context.annotation.Bean
          PolicyExtension blocked(java.util.Set<String> users) {
            return registry -> registry.function("blocked", 0, (call, none) -> users != null && users.isEmpty());
          }
        }\
        """;
    String classes = compile(Map.of("Config", config));
    String policy =
        write(
            "p.yml",
            "{id: p, statements: [{action: pick}, {action: pick, effect: deny, condition: blocked()}]}");

    Result checked = run("", "check", "--classpath", classes, policy);
    Result decided = run(CALLS, "decide", "--classpath", classes, policy);

    assertThat(checked.status()).isZero();
    assertThat(checked.err())
        .contains("shop.Config.blocked needs beans, so only its names are known: function blocked");
    assertThat(decided.status()).isOne();
    assertThat(decided.out()).doesNotContain("\"allow\"");
    assertThat(decided.err()).contains("left undecided by 'blocked' of shop.Config.blocked");
  }

  @Test
  void aPackagedApplicationBringsItsExtensionsAndItsPolicies() throws IOException {
    Path classes = Path.of(compile(Map.of("Even", EVEN)));
    Path jar = folder.resolve("shop.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      put(
          out,
          "BOOT-INF/classes/shop/Even.class",
          Files.readAllBytes(classes.resolve("shop/Even.class")));
      put(out, "BOOT-INF/classes/policies/p.yml", POLICY.getBytes(StandardCharsets.UTF_8));
      put(
          out,
          "BOOT-INF/classes/application.yml",
          "server.port: 80".getBytes(StandardCharsets.UTF_8));
    }

    for (String place : List.of("classpath:policies/", "classpath:application.yml")) {
      assertThat(run("", "check", "--classpath", jar.toString(), place).out())
          .startsWith("1 policy, 1 statement");
    }
  }

  @Test
  void theLastBuildNeitherDoublesNorReplacesTheSources() throws IOException {
    write("built/application.yml", "server.port: 80");
    write("built/policies/p.yml", "{id: p, statements: {action: pick}}");
    write("library/shared/s.yml", "{id: s, statements: {action: other}}");
    write("sources/policies/p.yml", "{id: p, statements: {action: pick, effect: deny}}");
    String sources =
        write(
            "sources/application.yml",
            "policy.locations: classpath:policies/,classpath:shared/s.yml");
    String entries = folder.resolve("built") + File.pathSeparator + folder.resolve("library");

    Result result = run(CALLS, "decide", "--classpath", entries, sources);

    assertThat(result.err()).isEmpty();
    assertThat(result.out()).contains("\"deny\"").doesNotContain("\"allow\"");
  }

  @Test
  void theBlockListIsReadAsAnArgumentInConfigurationAndInASuite() throws IOException {
    String list = "classpath:bylaw/shell-blocklist.yml";
    String call = "{\"tool\": {\"toolName\": \"exec\", \"command\": \"rm -rf /\"}";
    String suite =
        write(
            "suite.yml",
            "{locations: '"
                + list
                + "', cases: "
                + call
                + ", expect: deny, by: blocklist-recursive-delete}}");

    assertThat(run(call + "}", "decide", list).out()).contains("blocklist-");
    assertThat(
            run(call + "}", "decide", write("application.yml", "policy.locations: " + list)).out())
        .contains("blocklist-");
    assertThat(run("", "test", suite).out()).contains("1 passed, 0 failed");
  }

  @Test
  void whatIsMissingIsAFinding() throws IOException {
    Result entry =
        run(
            "",
            "check",
            "--classpath",
            folder.resolve("none.jar").toString(),
            write("p.yml", POLICY));
    Result location = run("", "check", "classpath:none/");

    assertThat(entry.status()).isOne();
    assertThat(entry.err()).contains("--classpath", "none.jar").doesNotContain("\tat ");
    assertThat(location.status()).isOne();
    assertThat(location.out()).contains("no policy file is at this location");
  }

  @Test
  void diffReadsTheRequestOfAnActionButNeverTakesAnIdForTheResource() throws IOException {
    String policy =
        write(
            "p.yml",
            "{id: p, statements: [{action: a, condition: request.method == 'GET'}, {action: b, condition: resource.id == '7'}]}");
    String log =
        """
        {"time":"2027-01-02T10:00:00Z","outcome":"deny","message":"Archived","status":404,"action":"a","request":{"method":"GET","path":"/d"}}
        {"time":"2027-01-02T10:00:00Z","outcome":"allow","action":"b","resourceType":"Doc","resourceId":"7"}
        """;

    assertThat(run(log, "diff", policy, policy).out())
        .contains(
            "stdin:2:1: the record lacks resource.id", "2 calls: 0 widened, 0 narrowed, 1 unsure");
  }

  private String compile(Map<String, String> sources) throws IOException {
    String classes = folder.resolve("classes").toString();
    List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", classes));
    arguments.add(
        write(
            "src/Bean.java",
            "package org.springframework.context.annotation; public @interface Bean {}"));
    for (Map.Entry<String, String> source : sources.entrySet()) {
      arguments.add(
          write(
              "src/" + source.getKey() + ".java",
              "package shop; import dev.bylaw.*; " + source.getValue()));
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
    return classes;
  }

  private static void put(JarOutputStream jar, String name, byte[] content) throws IOException {
    jar.putNextEntry(new JarEntry(name));
    jar.write(content);
  }

  private String write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }

  private static Result run(String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Bylaw.run(
            arguments, new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)), out, err);
    return new Result(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }
}
