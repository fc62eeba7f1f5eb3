package dev.bylaw.spring.cluster;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PrincipalMapper;
import dev.bylaw.spring.repository.PolicyRepository;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;
import org.springframework.security.crypto.password.NoOpPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/**
 * An application with approvals, limiters and stored policies. Its users are named {@code
 * role@tenant}. Its own endpoints are all GET, which keeps CSRF tokens out of the tests.
 */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import({Shop.Payments.class, Shop.Endpoints.class})
public class Shop {
  /** The setting that loads the application's configuration. */
  public static final String CONFIG = "spring.config.location=classpath:shop/application.yml";

  /** Runs an instance until its input closes, so that it never outlives the tests. */
  public static void main(String[] arguments) throws Exception {
    SpringApplication.run(Shop.class, arguments);
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  /** Returns the principal of a user name. */
  public static PolicyPrincipal principal(String name) {
    int at = name.indexOf('@');
    return PolicyPrincipal.builder(name)
        .roles(name.substring(0, at).toUpperCase(Locale.ROOT))
        .tenantId(name.substring(at + 1))
        .build();
  }

  @Bean
  UserDetailsService users() {
    return name -> User.withUsername(name).password("secret").roles("USER").build();
  }

  @Bean
  @SuppressWarnings("deprecation") // Hashing would be most of each request's time.
  PasswordEncoder passwordEncoder() {
    return NoOpPasswordEncoder.getInstance();
  }

  @Bean
  PrincipalMapper principals() {
    return authentication -> principal(authentication.getName());
  }

  /** The guarded tools. */
  public static class Payments {
    private final AtomicInteger runs = new AtomicInteger();

    @PolicyCheck
    public void refund(int amount) {
      runs.incrementAndGet();
    }

    @PolicyCheck
    public void payout(int amount) {
      runs.incrementAndGet();
    }

    @PolicyCheck
    public void attach(InputStream receipt) {
      runs.incrementAndGet();
    }

    @PolicyCheck
    public void ship(Object parcels) {
      runs.incrementAndGet();
    }

    public int runs() {
      return runs.get();
    }
  }

  @RestController
  static class Endpoints {
    private final Payments payments;
    private final ObjectProvider<PolicyRepository> repository;

    Endpoints(Payments payments, ObjectProvider<PolicyRepository> repository) {
      this.payments = payments;
      this.repository = repository;
    }

    @GetMapping("/shop/refund/{amount}")
    void refund(@PathVariable int amount) {
      payments.refund(amount);
    }

    @GetMapping("/shop/ship/objects/{count}")
    void shipObjects(@PathVariable int count) {
      payments.ship(Stream.generate(LinkedHashMap::new).limit(count).toList());
    }

    @GetMapping("/shop/ship/text/{length}")
    void shipText(@PathVariable int length) {
      payments.ship("x".repeat(length));
    }

    @GetMapping("/shop/policy/{tenant}/{id}")
    void save(@PathVariable String tenant, @PathVariable String id, @RequestParam String text) {
      repository.getObject().save(tenant, id, text, PolicyRepository.NEW, "admin");
    }

    @GetMapping({"/limited/{key}", "/reports", "/shop/open"})
    void nothing() {}
  }
}
