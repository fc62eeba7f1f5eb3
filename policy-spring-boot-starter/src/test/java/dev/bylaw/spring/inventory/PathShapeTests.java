package dev.bylaw.spring.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.http.server.PathContainer;
import org.springframework.web.util.pattern.PathPatternParser;

class PathShapeTests {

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
          """)
  void patternsOverlapAndCover(String pattern, String endpoint, boolean overlaps, boolean covers) {
    PathShape first = new PathShape(pattern, false);
    PathShape second = new PathShape(endpoint, false);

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
    String example = new PathShape(endpoint, false).example(new PathShape(pattern, false));

    PathContainer path = PathContainer.parsePath(example);
    assertThat(PathPatternParser.defaultInstance.parse(endpoint).matches(path))
        .as(example)
        .isTrue();
    assertThat(PathPatternParser.defaultInstance.parse(pattern).matches(path)).as(example).isTrue();
  }
}
