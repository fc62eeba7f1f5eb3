package dev.bylaw.reference;

import static dev.bylaw.Policies.ANONYMOUS;
import static dev.bylaw.Policies.errors;
import static dev.bylaw.Policies.load;
import static dev.bylaw.Policies.loader;
import static dev.bylaw.Policies.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Decision;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Corners of path matching that generated cases reach too seldom, or not at all. */
class PathEdgeTests {
  private static final PolicyPrincipal ZOE = PolicyPrincipal.builder("zoë").build();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "a",
        "/a;%zz",
        "/;%zz",
        "/%EF%BF%BF",
        "/\uFFFF",
        "/a/;x/b",
        "/%C3",
        "/%C3a%A9"
      })
  void aPathThatServersCouldReadDifferentlyIsDenied(String path) {
    Decision decision = allowing("'*'").decide(ZOE, Request.of("GET", path));

    assertThat(decision.reason()).isEqualTo("The path has //, a . or .. segment, or a bad escape");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /abc                                                        | /%61b%63        | true
          '/#{principal.id}/*'                                        | /zo%C3%AB/      | true
          '/#{principal.id}/{id}'                                     | /zo%C3%AB/      | false
          '/#{principal.id}/*/**'                                     | /zo%C3%AB/      | false
          {all: {method: POST}}                                       | /a              | false
          {all: {method: GET}}                                        | /a              | true
          {path: {pattern: /a, options: {decodeAndParseSegments: false}}} | /a          | true
          {path: {pattern: /a, options: {decodeAndParseSegments: false}}} | /%61        | false
          {path: {pattern: /a, options: {decodeAndParseSegments: false}}} | /a;v=1      | false
          """)
  void anAllowCovers(String action, String path, boolean covered) {
    assertThat(allowing(action).decide(ZOE, Request.of("GET", path)).permitted())
        .isEqualTo(covered);
  }

  @Test
  void siblingsThatDifferInOneInnerCharacterAreToldApart() {
    List<String> paths = IntStream.range(0, 10).mapToObj(i -> "/v" + i + "-reports").toList();
    PolicyEngine engine = allowing(paths.subList(0, 9).toString());

    assertThat(paths)
        .filteredOn(path -> engine.decide(ZOE, Request.of("GET", path)).permitted())
        .isEqualTo(paths.subList(0, 9));
  }

  @Test
  void turningDecodingOffHidesNothingFromADeny() {
    PolicyEngine engine =
        load(denying("{path: {pattern: /a, options: {decodeAndParseSegments: false}}}"));

    assertThat(engine.decide(ZOE, Request.of("GET", "/%61")).by()).isEqualTo("p/1");
  }

  @Test
  void whereCaseIsIgnoredATemplateWidensADenyButNotAnAllow() {
    String own = "'/users/#{principal.id}'";
    PolicyEngine allow =
        loader("{id: p, statements: [{action: " + own + "}]}").ignorePathCase(true).load();
    PolicyEngine deny = loader(denying(own)).ignorePathCase(true).load();

    assertThat(allow.decide(ZOE, Request.of("GET", "/USERS/zoë")).permitted()).isTrue();
    assertThat(allow.decide(ZOE, Request.of("GET", "/users/Zoë")).permitted()).isFalse();
    assertThat(deny.decide(ZOE, Request.of("GET", "/users/ZOË")).by()).isEqualTo("p/1");
  }

  @Test
  void aDenyCapturesItsVariablesDespiteATrailingSlash() {
    PolicyEngine engine = load(denying("'/f/{id:\\d+}', condition: request.path.var.id == '7'"));

    assertThat(engine.decide(ZOE, Request.of("GET", "/f/7/")).by()).isEqualTo("p/1");
    assertThat(engine.decide(ZOE, Request.of("GET", "/f/8/")).by()).isEqualTo("p/0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/{other:\\d+}",
        "/{other:a\\{id}b}",
        "/{other:a{2}}/*.txt",
        "/#{principal.id}.txt"
      })
  void aVariableThatAPatternDoesNotCaptureIsALoadError(String pattern) {
    assertThat(errors(denying("'" + pattern + "', condition: request.path.var.id == '7'")))
        .isNotEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "/srv/docs/a, true, allow",
    "/srv/docs/../keys, true, deny",
    "/srv/docs/%2e%2e/keys, true, deny",
    "/srv/docs/%2e%2e/keys, false, allow",
    "/srv/docs/../keys, false, deny",
    "/srv/docs//a, false, deny"
  })
  void aPathConditionGrantsNothingThatCouldLeaveItsFolder(
      String path, boolean decode, String outcome) {
    PolicyEngine engine =
        load(
            """
            id: p
            rules:
              - id: docs
                action: allow
                match:
                  condition:
                    path: {part: arguments.path, pattern: /srv/docs/**, options: {decodeAndParseSegments: %s}}
            """
                .formatted(decode));

    assertThat(engine.decide(ANONYMOUS, tool("read").withArguments(Map.of("path", path))).outcome())
        .hasToString(outcome);
  }

  @ParameterizedTest
  @CsvSource({
    "/a/*, /a/**",
    "/a, /*/b",
    "order:*, '*'",
    "order:read, doc:read",
    "/a/**, order:read"
  })
  void anAllowThatGrantsSomethingNewGetsNoWarning(String broad, String narrow) {
    String yaml =
        "{id: p, statements: [{action: '%s'}, {action: '%s', condition: authenticated}]}"
            .formatted(broad, narrow);

    assertThat(load(yaml).policies().warnings()).isEmpty();
  }

  private static PolicyEngine allowing(String action) {
    return load("{id: p, statements: [{action: " + action + "}]}");
  }

  private static String denying(String action) {
    return "{id: p, statements: [{action: /**}, {effect: deny, action: " + action + "}]}";
  }
}
