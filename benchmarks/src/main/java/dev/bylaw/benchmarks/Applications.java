package dev.bylaw.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.mock.web.MockServletContext;
import org.springframework.web.context.support.GenericWebApplicationContext;

/** Starts Spring Boot applications, so that the beans being timed are the auto-configured ones. */
final class Applications {
  @EnableAutoConfiguration
  static class Base {}

  private Applications() {}

  static ConfigurableApplicationContext withoutServer(String policy, Class<?>... beans) {
    return builder(policy, beans)
        .contextFactory(type -> new GenericWebApplicationContext(new MockServletContext()))
        .run();
  }

  /** Starts a server on loopback. Given no policy, it runs without the starter. */
  static ConfigurableApplicationContext withServer(@Nullable String policy, Class<?>... beans) {
    return builder(policy, beans)
        .properties(
            "server.address=127.0.0.1", "server.port=0", "server.tomcat.max-keep-alive-requests=-1")
        .run();
  }

  /** Starts a WebFlux application on loopback. */
  static ConfigurableApplicationContext reactive(String policy) {
    return onWebFlux(builder(policy));
  }

  /** The same with one route, which passes everything to a port on loopback. */
  static ConfigurableApplicationContext gateway(
      @Nullable String policy, int port, Class<?>... beans) {
    String route = "spring.cloud.gateway.server.webflux.routes[0].";
    return onWebFlux(
        builder(policy, beans)
            .properties(
                route + "id=all",
                route + "uri=http://127.0.0.1:" + port,
                route + "predicates[0]=Path=/**"));
  }

  private static ConfigurableApplicationContext onWebFlux(SpringApplicationBuilder builder) {
    return builder
        .web(WebApplicationType.REACTIVE)
        .properties(
            "spring.main.web-application-type=reactive",
            "server.address=127.0.0.1",
            "server.port=0")
        .run();
  }

  private static SpringApplicationBuilder builder(@Nullable String policy, Class<?>... beans) {
    String setting =
        policy == null
            ? "spring.autoconfigure.exclude=" + starter()
            : "policy.locations=" + save(policy).toUri();
    return new SpringApplicationBuilder(Base.class)
        .sources(beans)
        .web(WebApplicationType.SERVLET)
        .properties("spring.main.banner-mode=off", setting);
  }

  private static String starter() {
    return ImportCandidates.load(AutoConfiguration.class, Applications.class.getClassLoader())
        .getCandidates()
        .stream()
        .filter(name -> name.startsWith("dev.bylaw."))
        .collect(Collectors.joining(","));
  }

  static Path save(String policy) {
    try {
      Path file = Files.createTempFile("policy", ".yml");
      file.toFile().deleteOnExit();
      return Files.writeString(file, policy);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
