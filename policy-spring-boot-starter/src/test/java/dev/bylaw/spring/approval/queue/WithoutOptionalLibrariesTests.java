package dev.bylaw.spring.approval.queue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.util.ClassUtils;

/** Boot's {@code FilteredClassLoader} only fools conditions; here the jars are really absent. */
class WithoutOptionalLibrariesTests {
  private static final Pattern OPTIONAL =
      Pattern.compile(
          "jdbc|sql|Hikari|^h2|spring-tx|transaction|persistence|hibernate|data-|redis|lettuce|netty"
              + "|webmvc|webflux|tomcat|servlet|web-server|actuator|health|micrometer-(core|jakarta)"
              + "|boot-micrometer|spring-ai|mcp|oauth2|reactor|test|logback|junit|reactive"
              + "|boot-(starter-)?jackson|http-c|restclient|webclient|propagation|tracing|nimbus|messaging");

  @Test
  void approvalsWorkWithOnlyTheRequiredDependencies() throws Exception {
    List<URL> required = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      String name = path.getFileName().toString();
      if (!name.endsWith(".jar") || name.startsWith("policy-") || !OPTIONAL.matcher(name).find()) {
        required.add(path.toUri().toURL());
      }
    }
    ClassLoader ours = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader bare =
        new URLClassLoader(required.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Thread.currentThread().setContextClassLoader(bare);
      assertThat(ClassUtils.isPresent("org.springframework.dao.DataAccessException", bare))
          .isFalse();

      Object job = bare.loadClass(Job.class.getName()).getConstructor().newInstance();

      assertThat(((Supplier<?>) job).get()).isEqualTo("Approval required");
    } finally {
      Thread.currentThread().setContextClassLoader(ours);
    }
  }

  @EnableAutoConfiguration
  @Import(Tool.class)
  public static class Job implements Supplier<String> {
    @Override
    public String get() {
      try (ConfigurableApplicationContext context =
          SpringApplication.run(
              Job.class,
              "--spring.main.banner-mode=off",
              "--spring.main.register-shutdown-hook=false",
              "--policy.tools.policies[0].id=all",
              "--policy.tools.policies[0].default=require_approval")) {
        PolicyScope.current().withSender("job").run(context.getBean(Tool.class)::purge);
        return "ran";
      } catch (ApprovalRequiredException e) {
        return e.getMessage();
      }
    }
  }

  static class Tool {
    @PolicyCheck
    void purge() {}
  }
}
