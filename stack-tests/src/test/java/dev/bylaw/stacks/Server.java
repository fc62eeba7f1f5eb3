package dev.bylaw.stacks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.http.HttpHeaders;
import org.springframework.http.client.ReactorResourceFactory;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.web.server.ServerHttpSecurity;
import org.springframework.security.core.userdetails.ReactiveUserDetailsService;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UserDetailsService;
import reactor.core.publisher.Mono;

/**
 * A real server on a loopback port, with Boot's auto-configuration. Any name signs in with the
 * password {@code password}, and has itself as a role.
 */
final class Server implements AutoCloseable {

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static final Map<String, Object> DEFAULTS =
      Map.of(
          "logging.level.root", "warn",
          // The MVC gateway's library switches this off wherever it is.
          "spring.servlet.multipart.enabled", true,
          "spring.main.banner-mode", "off",
          "server.shutdown", "immediate");

  /** This module has every library at once. One is set up only if the YAML names its key. */
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "gateway.server.webflux", ".*\\.cloud\\.gateway\\.(?!server\\.mvc).*",
          "gateway.server.webmvc", ".*\\.cloud\\.gateway\\.server\\.mvc.*",
          "gateway", ".*\\.cloud\\..*",
          "spring.ai", "org.springframework.ai.*",
          "redis", "org.*[rR]edis.*",
          "datasource", "org.*\\.jdbc\\..*",
          "management", "org.*\\.(actuate|micrometer|health)\\..*",
          "Tomcat under WebFlux", ".*\\.TomcatReactive.*");

  private final ConfigurableApplicationContext context;

  private Server(ConfigurableApplicationContext context) {
    this.context = context;
  }

  static Server start(Stack stack, String yaml, Class<?>... sources) {
    return start(stack, yaml, unwanted(yaml, "none"), sources);
  }

  /** Starts Tomcat with neither the starter nor Spring Security. */
  static Server unguarded(Class<?>... sources) {
    return start(Stack.SERVLET, "", unwanted("", "dev\\.bylaw.*|.*\\.security\\..*"), sources);
  }

  private static Server start(Stack stack, String yaml, String excluded, Class<?>... sources) {
    return new Server(
        new SpringApplicationBuilder(sources)
            .sources(Base.class, OwnLoops.class)
            .web(WebApplicationType.valueOf(stack.name()))
            .properties(DEFAULTS)
            .properties(Map.of("spring.autoconfigure.exclude", excluded))
            .registerShutdownHook(false)
            .run(
                "--spring.config.location=file:" + file(yaml),
                "--server.address=127.0.0.1",
                "--server.port=0"));
  }

  private static String unwanted(String yaml, String others) {
    return ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
        .filter(name ->
            name.matches(others)
                || LIBRARIES.entrySet().stream()
                    .anyMatch(it -> !yaml.contains(it.getKey()) && name.matches(it.getValue())))
        .collect(Collectors.joining(","));
  }

  static Path file(String yaml) {
    try {
      Path folder = Files.createTempDirectory(Path.of("target"), "config");
      return Files.writeString(folder.resolve("application.yml"), yaml).toAbsolutePath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  Trail audit() {
    return bean(Trail.class);
  }

  String address() {
    return address("local.server.port");
  }

  String address(String portProperty) {
    return "http://127.0.0.1:" + context.getEnvironment().getProperty(portProperty);
  }

  int status(String user, String path, String... headers) {
    return get(user, path, headers).statusCode();
  }

  /** Sends a GET as the user, or anonymously for null. */
  HttpResponse<String> get(String user, String path, String... headers) {
    return send(request(user, path, headers));
  }

  HttpResponse<String> post(String user, String path, String type, String body, String... headers) {
    return send(
        request(user, path, headers)
            .header("Content-Type", type)
            .POST(HttpRequest.BodyPublishers.ofString(body)));
  }

  HttpRequest.Builder request(String user, String path, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(path.startsWith("http") ? path : address() + path))
            .header("Accept", "application/json");
    if (user != null) {
      request.header("Authorization", basic(user));
    }
    return headers.length == 0 ? request : request.headers(headers);
  }

  static String basic(String user) {
    return "Basic " + HttpHeaders.encodeBasicAuth(user, "password", null);
  }

  static HttpResponse<String> send(HttpRequest.Builder request) {
    return sendAsync(request).join();
  }

  static CompletableFuture<HttpResponse<String>> sendAsync(HttpRequest.Builder request) {
    return CLIENT
        .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
        .orTimeout(20, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    context.close();
  }

  @EnableAutoConfiguration
  @Import(Trail.class)
  static class Base {

    private static UserDetails user(String name) {
      return User.withUsername(name)
          .password("{noop}password")
          .roles(name.toUpperCase(Locale.ROOT))
          .build();
    }

    @Bean
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    UserDetailsService users() {
      return Base::user;
    }

    @Bean
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
    ReactiveUserDetailsService reactiveUsers() {
      return name -> Mono.just(user(name));
    }
  }

  /** A server that stops would otherwise take the event loops of all others with it. */
  static class OwnLoops {
    @Bean
    ReactorResourceFactory loops() {
      ReactorResourceFactory factory = new ReactorResourceFactory();
      factory.setUseGlobalResources(false);
      return factory;
    }
  }

  /** Keeps Boot's chain, less the CSRF tokens. */
  static class NoCsrf {

    @Bean
    Customizer<HttpSecurity> servletCsrf() {
      return http -> http.csrf(csrf -> csrf.disable());
    }

    @Bean
    Customizer<ServerHttpSecurity> reactiveCsrf() {
      return http -> http.csrf(csrf -> csrf.disable());
    }
  }
}
