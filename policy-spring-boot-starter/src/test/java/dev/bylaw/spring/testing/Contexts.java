package dev.bylaw.spring.testing;

import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.autoconfigure.aop.AopAutoConfiguration;
import org.springframework.boot.test.context.ConfigDataApplicationContextInitializer;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

/** Builds application contexts around the text of an application.yml. */
public final class Contexts {
  private Contexts() {}

  /** A context without a server. */
  public static ApplicationContextRunner with(String yaml) {
    return new ApplicationContextRunner()
        .withConfiguration(
            AutoConfigurations.of(AopAutoConfiguration.class, PolicyAutoConfiguration.class))
        .withInitializer(new ConfigDataApplicationContextInitializer())
        .withPropertyValues("spring.config.location=" + file("application.yml", yaml))
        .withBean(AuditTrail.class);
  }

  /** Writes a temporary file, and returns its location. */
  public static String file(String name, String text) {
    try {
      Path folder = Files.createTempDirectory(Path.of("target"), "config");
      return "file:" + Files.writeString(folder.resolve(name), text).toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Signs a user in on this thread. */
  public static void signIn(String name, String... authorities) {
    SecurityContextHolder.getContext()
        .setAuthentication(new TestingAuthenticationToken(name, "", authorities));
  }
}
