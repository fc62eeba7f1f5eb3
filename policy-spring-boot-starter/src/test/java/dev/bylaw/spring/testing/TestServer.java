package dev.bylaw.spring.testing;

import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Locale;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.aop.AopAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.security.autoconfigure.SecurityAutoConfiguration;
import org.springframework.boot.security.autoconfigure.web.servlet.SecurityFilterAutoConfiguration;
import org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration;
import org.springframework.boot.tomcat.autoconfigure.servlet.TomcatServletWebServerAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.DispatcherServletAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.WebMvcAutoConfiguration;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.http.HttpHeaders;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetailsService;

/** A real server on a loopback port, with the users {@code customer} and {@code admin}. */
public final class TestServer implements AutoCloseable {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private final ConfigurableApplicationContext context;

  private TestServer(ConfigurableApplicationContext context) {
    this.context = context;
  }

  /** Starts a server with this application.yml and these beans. */
  public static TestServer start(String yaml, Class<?>... sources) {
    return new TestServer(
        new SpringApplicationBuilder(sources)
            .sources(Base.class)
            .registerShutdownHook(false)
            .run(
                "--spring.config.location=" + Contexts.file("application.yml", yaml),
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--server.shutdown=immediate",
                "--spring.main.banner-mode=off"));
  }

  public <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  public AuditTrail audit() {
    return bean(AuditTrail.class);
  }

  public int status(String user, String path) {
    return get(user, path).statusCode();
  }

  /** Sends a GET as the user, or anonymously for null. */
  public HttpResponse<String> get(String user, String path, String... headers) {
    return send(request(user, path, headers));
  }

  public HttpRequest.Builder request(String user, String path, String... headers) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(uri("local.server.port", path)).header("Accept", "application/json");
    if (user != null) {
      request.header(
          "Authorization", "Basic " + HttpHeaders.encodeBasicAuth(user, "password", null));
    }
    return headers.length == 0 ? request : request.headers(headers);
  }

  public URI uri(String portProperty, String path) {
    return URI.create(
        "http://127.0.0.1:" + context.getEnvironment().getProperty(portProperty) + path);
  }

  public HttpResponse<String> send(HttpRequest.Builder request) {
    return CLIENT.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()).join();
  }

  @Override
  public void close() {
    context.close();
  }

  @ImportAutoConfiguration({
    TomcatServletWebServerAutoConfiguration.class,
    DispatcherServletAutoConfiguration.class,
    WebMvcAutoConfiguration.class,
    ErrorMvcAutoConfiguration.class,
    AopAutoConfiguration.class,
    SecurityAutoConfiguration.class,
    ServletWebSecurityAutoConfiguration.class,
    SecurityFilterAutoConfiguration.class,
    PolicyAutoConfiguration.class
  })
  @Import(AuditTrail.class)
  static class Base {
    @Bean
    UserDetailsService users() {
      return name ->
          User.withUsername(name)
              .password("{noop}password")
              .roles(name.toUpperCase(Locale.ROOT))
              .build();
    }
  }
}
