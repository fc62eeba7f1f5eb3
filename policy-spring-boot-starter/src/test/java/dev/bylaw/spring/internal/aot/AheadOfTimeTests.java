package dev.bylaw.spring.internal.aot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.SpringApplicationAotProcessor;

/** Processes an application as Boot's build plugins do, and starts it on the generated code. */
class AheadOfTimeTests {
  private static final String APPLICATION = BuiltApplication.class.getName();

  @TempDir private static Path build;

  @BeforeAll
  static void process() throws Exception {
    write("allows/policies/allows.yml", "{id: allows, statements: {action: 'doc:*'}}");
    write(
        "denies/policies/docs/locked.yml",
        "{id: locked, statements: {action: 'doc:edit', effect: deny, condition: resource.locked}}");
    write("allows/application.yml", "spring.config.import: optional:classpath:more.yml");
    write(
        "more/more.yml",
        "policy.policies: {id: more, statements: {action: 'doc:purge', effect: deny}}");

    String output = processInto("", "--policy.reload.enabled=true");

    assertThat(build.resolve("sources")).as(output).isDirectory();
    List<String> arguments =
        new ArrayList<>(
            List.of("-proc:none", "-nowarn", "-d", path("classes"), "-cp", classPath()));
    try (Stream<Path> files = Files.walk(build.resolve("sources"))) {
      files.filter(Files::isRegularFile).map(Path::toString).forEach(arguments::add);
    }
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, arguments.toArray(String[]::new)))
        .isZero();
  }

  @Test
  void aStartEnforcesThePoliciesUnlessItNeedsOtherBeans() throws Exception {
    assertThat(
            start(
                classPath("allows", "denies", "more"),
                "--policy.mode=enforce",
                "--policy.reload.enabled=false",
                "--policy.repository.enabled=true",
                "--policy.console.enabled=true",
                "--policy.rate-limit.store=redis"))
        .contains(
            "--policy.mode=enforce -> edited, refused",
            "-> policy.reload.enabled is false, but was true",
            "-> policy.repository.enabled is true, but was false",
            "-> policy.console.enabled is true, but was false",
            "-> policy.rate-limit.store is redis, but was local");
  }

  @Test
  void aStartFailsWithoutAFileThatTheBuildSaw() throws Exception {
    assertThat(start(classPath("allows", "more"), "--a"))
        .contains("--a -> The policy file policies/docs/locked.yml was on the class path");
    assertThat(start(classPath("allows", "denies"), "--a"))
        .contains("--a -> The policy file more.yml was on the class path");
  }

  @Test
  void anImageIsToldOfThePolicyFilesAndOfWhatChecksRead() throws IOException {
    Path metadata =
        build.resolve("resources/META-INF/native-image/dev.bylaw/built/reachability-metadata.json");

    assertThat(Files.readString(metadata).replace("\\/", "/"))
        .contains("policies/allows.yml", "policies/docs/locked.yml", "more.yml", "bylaw/*.yml")
        .contains(
            BuiltApplication.Owner.class.getName(),
            BuiltApplication.Folder.class.getName(),
            BuiltApplication.Purge.class.getName());
  }

  @Test
  void aBuildCannotLeaveARestrictionOutOfAnImage() throws Exception {
    assertThat(processInto("failed", "--policy.locations=classpath:policies/allows.yml"))
        .contains("locked.yml: policy.locations leaves out");
  }

  private static String processInto(String folder, String setting) throws Exception {
    Path into = build.resolve(folder);
    return java(
        classPath("allows", "denies", "more"),
        SpringApplicationAotProcessor.class.getName(),
        APPLICATION,
        into.resolve("sources").toString(),
        into.resolve("resources").toString(),
        into.resolve("classes").toString(),
        "dev.bylaw",
        "built",
        setting);
  }

  private static String start(String classPath, String... settings) throws Exception {
    List<String> arguments =
        new ArrayList<>(
            List.of("-Dspring.aot.enabled=true", "-Dpolicy.reload.enabled=true", APPLICATION));
    arguments.addAll(List.of(settings));
    return java(classPath, arguments.toArray(String[]::new));
  }

  private static String java(String classPath, String... arguments) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath));
    command.addAll(List.of(arguments));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    process.waitFor();
    return output;
  }

  private static String classPath(String... folders) {
    List<String> entries = new ArrayList<>(List.of(path("classes"), path("resources")));
    Stream.of(folders).map(AheadOfTimeTests::path).forEach(entries::add);
    entries.add(System.getProperty("java.class.path"));
    return String.join(File.pathSeparator, entries);
  }

  private static String path(String name) {
    return build.resolve(name).toString();
  }

  private static void write(String name, String text) throws IOException {
    Files.createDirectories(build.resolve(name).getParent());
    Files.writeString(build.resolve(name), text);
  }
}
