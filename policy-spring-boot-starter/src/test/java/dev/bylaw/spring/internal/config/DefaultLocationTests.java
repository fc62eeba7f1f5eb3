package dev.bylaw.spring.internal.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.autoconfigure.ReportAutoConfiguration;
import dev.bylaw.spring.testing.Contexts;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class DefaultLocationTests {
  private static final String BLOCK_LIST = "policy.locations=classpath:bylaw/shell-blocklist.yml";

  @AutoClose private URLClassLoader classpath;
  private ApplicationContextRunner runner;

  @BeforeEach
  void putAPolicyInTheDefaultFolder(@TempDir Path classes) throws IOException {
    Path folder = Files.createDirectory(classes.resolve("policies"));
    Files.writeString(folder.resolve("own.yml"), "{id: own, default: deny}");
    classpath =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
    runner = Contexts.with("").withClassLoader(classpath);
  }

  @Test
  void switchingTheBlockListOnCannotDropTheApplicationsPolicies() {
    runner
        .withPropertyValues(BLOCK_LIST)
        .run(context ->
            assertThat(context)
                .getFailure()
                .hasStackTraceContaining("own.yml: policy.locations leaves out this file"));
  }

  @Test
  void theFolderMayBeListedInAnySpelling(CapturedOutput output) {
    runner
        .withPropertyValues(BLOCK_LIST + ",classpath:policies/own.yml")
        .run(context -> assertThat(context).hasNotFailed());

    assertThat(output).doesNotContain("leaves out");
  }

  @Test
  void otherFilesReplaceThemOnlyIfThatIsSaid() {
    String other = "policy.locations=classpath:agents/tools.yml";

    runner.withPropertyValues(other).run(context -> assertThat(context).hasFailed());
    runner
        .withPropertyValues(other + ",ignore:classpath:policies/")
        .run(context -> assertThat(context).hasNotFailed());
  }

  @Test
  void aDependencysGrantIsLeftOutWhichStartUpSays(@TempDir Path folder, CapturedOutput output)
      throws IOException {
    Path jar = folder.resolve("library.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("policies/"));
      out.putNextEntry(new JarEntry("policies/open.yml"));
      out.write("{id: open, statements: {action: /**}}".getBytes(StandardCharsets.UTF_8));
    }
    try (URLClassLoader both = new URLClassLoader(new URL[] {jar.toUri().toURL()}, classpath)) {
      runner
          .withClassLoader(both)
          .withConfiguration(AutoConfigurations.of(ReportAutoConfiguration.class))
          .run(context ->
              assertThat(context.getBean(PolicyEngine.class).policies().policies()).isEmpty());
    }

    assertThat(output).contains("open.yml: this file is in a dependency");
  }
}
