package dev.bylaw.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPatternParser;

class RouteTests {

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
          /orders/42 /orders/{id} true false
          /orders/* /orders/{id} true true
          /orders/** /orders true true
          /orders/{*rest} /orders/{id}/lines true true
          /** / true true
          /orders /orders/** true false
          /orders/* /orders false false
          /orders/ /orders false false
          /Orders /orders false false
          /order/** /orders/{id} false false
          /orders/new /orders/{id:\\d{1,3}} false false
          /orders/{n:[0-9]+} /orders/{id} true false
          /files/*.pdf /files/a.pdf true true
          /files/*.pdf /files/a.txt false false
          /users/#{principal.id} /users/{id} true false
          /users/#{principal.id} /users/me true false
          /**/admin /orders true false
          /**/admin /shop/admin true true
          /orders/{id} /orders/* true false
          /orders/{id} /orders/{n:[0-9]+} true true
          /files/*.pdf /files/*.txt false false
          /files/*.pdf /files/a-*.pdf true true
          /* / true true
          /{name} / false false
          """)
  void patternsOverlapAndCover(String pattern, String endpoint, boolean overlaps, boolean covers) {
    Route first = Route.of(pattern);
    Route second = Route.of(endpoint);

    assertThat(first.overlaps(second)).isEqualTo(second.overlaps(first)).isEqualTo(overlaps);
    assertThat(first.covers(second)).isEqualTo(covers);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      textBlock =
          """
          / /**
          /** /
          /orders/{id} /orders/42
          /orders/{id:\\d{1,3}} /orders/*
          /files/** /files/public/*.pdf
          /files/{*path} /files
          /jobs/{verb:start|stop} /jobs/**
          /café/{name}.json /*/*
          """)
  void anExampleMatchesBothPatterns(String endpoint, String pattern) {
    String example = Route.of(endpoint).example(Route.of(pattern));

    PathContainer path = PathContainer.parsePath(example);
    assertThat(PathPatternParser.defaultInstance.parse(endpoint).matches(path))
        .as(example)
        .isTrue();
    assertThat(PathPatternParser.defaultInstance.parse(pattern).matches(path)).as(example).isTrue();
  }

  @Test
  void methodsCoverOnlyThoseThatTheyName() {
    Route any = Route.of("/orders");
    Route read = any.withMethods(Set.of("GET", "HEAD"));

    assertThat(any.covers(read)).isTrue();
    assertThat(read.covers(any)).isFalse();
    assertThat(read.covers(any.withMethods(Set.of("GET")))).isTrue();
    assertThat(read.overlaps(any)).isTrue();
    assertThat(read.overlaps(any.withMethods(Set.of("PUT")))).isFalse();
  }

  @Test
  void aRegexThatRunsPastItsBudgetCoversNothingAndMayOverlap() {
    Route slow = Route.of("/{x:" + "a*".repeat(30) + "b}");
    Route literal = Route.of("/" + "a".repeat(200));

    assertThat(slow.covers(literal)).isFalse();
    assertThat(slow.overlaps(literal)).isTrue();
  }
}
