package dev.bylaw.spring.servlet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.autoconfigure.PolicyAutoConfiguration;
import jakarta.servlet.Filter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.WebApplicationContextRunner;
import org.springframework.mock.web.MockFilterChain;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

/** Plain servlets, of which nothing is known: even a preflight may run their code. */
class WithoutMvcTests {

  @ParameterizedTest
  @CsvSource({"GET,/public,200", "GET,/PUBLIC,401", "GET,/private,401", "OPTIONS,/private,401"})
  void everyRequestIsDecided(String method, String path, int status) {
    MockHttpServletRequest request = new MockHttpServletRequest(method, path);
    request.addHeader("Origin", "https://other.example");
    request.addHeader("Access-Control-Request-Method", "GET");
    MockHttpServletResponse response = new MockHttpServletResponse();

    new WebApplicationContextRunner()
        .withClassLoader(new FilteredClassLoader("org.springframework.web.servlet"))
        .withConfiguration(AutoConfigurations.of(PolicyAutoConfiguration.class))
        .withPropertyValues(
            "policy.policies[0].id=site", "policy.policies[0].statements[0].action=/public")
        .run(context -> {
          Filter filter = context.getBean(ServletGuard.class).unsecuredRequestFilter();
          filter.doFilter(request, response, new MockFilterChain());
        });

    assertThat(response.getStatus()).isEqualTo(status);
  }
}
