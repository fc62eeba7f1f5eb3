package dev.bylaw.sample;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpHeaders;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;

/** The shop. Who may do what is all in {@code application.yml}. */
@SpringBootApplication
public class ShopApplication {

  /** Starts the shop. */
  public static void main(String[] args) {
    SpringApplication.run(ShopApplication.class, args);
  }

  /** Lets plain curl POST. A browser always sends Origin with a POST, so it still needs a token. */
  @Bean
  Customizer<HttpSecurity> csrfForBrowsersOnly() {
    return http ->
        http.csrf(csrf ->
            csrf.ignoringRequestMatchers(request -> request.getHeader(HttpHeaders.ORIGIN) == null));
  }
}
