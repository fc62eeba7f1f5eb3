package dev.bylaw.spring.internal.aot;

import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import dev.bylaw.spring.autoconfigure.RedisAutoConfiguration;
import dev.bylaw.spring.autoconfigure.ReloadAutoConfiguration;
import dev.bylaw.spring.autoconfigure.RepositoryAutoConfiguration;
import dev.bylaw.spring.enforce.PolicySetupException;
import java.util.Optional;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.aop.AopAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

/** Starts once for each setting that it is given, and prints what came of it. */
@SpringBootConfiguration(proxyBeanMethods = false)
@AutoConfigurationPackage
@ImportAutoConfiguration({
  AopAutoConfiguration.class,
  PolicyAutoConfiguration.class,
  ReloadAutoConfiguration.class,
  RepositoryAutoConfiguration.class,
  RedisAutoConfiguration.class
})
public class BuiltApplication {

  public record Owner(String name) {}

  public record Doc(boolean locked, Owner owner) {}

  public record Folder(boolean shared) {}

  public static class Docs {
    @PolicyCheck(action = "doc:edit", resource = "#doc")
    public String edit(Doc doc) {
      return "edited";
    }

    @PolicyCheck(action = "doc:list", resource = "@folders.find(#id)")
    public void list(String id) {}
  }

  public static class Folders {
    public Optional<Folder> find(String id) {
      return Optional.of(new Folder(true));
    }
  }

  /** No bean's declared type shows its annotation. */
  public static class Purge implements Runnable {
    @Override
    @PolicyCheck(action = "doc:purge")
    public void run() {}
  }

  @Bean
  Docs docs() {
    return new Docs();
  }

  @Bean
  Folders folders() {
    return new Folders();
  }

  public static void main(String[] settings) {
    SecurityContextHolder.getContext()
        .setAuthentication(new TestingAuthenticationToken("ann", "", "ROLE_USER"));
    for (String setting : settings) {
      SpringApplication application = new SpringApplication(BuiltApplication.class);
      application.setWebApplicationType(WebApplicationType.NONE);
      try (var context = application.run(setting)) {
        Docs docs = context.getBean(Docs.class);
        System.out.println(setting + " -> " + edit(docs, false) + ", " + edit(docs, true));
      } catch (PolicySetupException e) {
        System.out.println(setting + " -> " + e.problem());
      }
    }
  }

  private static String edit(Docs docs, boolean locked) {
    try {
      return docs.edit(new Doc(locked, new Owner("ann")));
    } catch (PolicyDeniedException e) {
      return "refused";
    }
  }
}
