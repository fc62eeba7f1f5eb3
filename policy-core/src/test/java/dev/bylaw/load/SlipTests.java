package dev.bylaw.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Policies;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What could be evaluated, but cannot be what its author meant, does not load. */
class SlipTests {
  @Test
  void ofTwoAllowsThatSayTheSameOnlyTheLaterIsCalledPointless() {
    String twice = "{id: p, statements: [&a {action: /a, condition: authenticated}, *a]}";
    assertThat(
            new PolicyLoader().add(new PolicySource("p.yml", twice)).load().policies().warnings())
        .singleElement()
        .asString()
        .contains("p/1 has no effect, because p/0");
  }

  private static String policy(String statements) {
    return "{id: p, statements: [" + statements + "]}";
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{action: /admin/**, condition: \"hasRole('A')\"}, {action: /**, condition: authenticated}",
        "{action: /admin/**, condition: \"hasIpAddress('192.0.2.0/24')\"}, {action: /**}",
        "{action: /admin/**, condition: \"principal.attributes.groups.contains('a')\"}, {action: /**, condition: authenticated}",
        "{action: /admin/**, condition: principal.attributes.level > 3}, {action: '*', condition: authenticated}",
        "{action: '/u/{id}', condition: request.path.var.id == principal.id}, {action: /u/**, condition: authenticated}",
        "{action: /a, condition: \"hasRole('A')\"}, {action: /**, condition: {bool: {and: [authenticated, {rateLimiter: {permits: 9, per: 1h}}]}}}",
        "{action: /a, condition: \"hasRole('A')\"}, {action: /**, condition: principal.authenticated}",
        "{action: /a, condition: \"hasRole('A')\"}, {action: /**, condition: 'true'}",
        "{action: /a, condition: \"hasRole('A')\"}, {action: /**}, {effect: deny, action: /a, condition: \"not hasRole('B')\"}",
        "{action: /a, condition: \"hasRole('A')\"}, {action: /**}, {effect: deny, action: GET /a, condition: \"not hasRole('A')\"}",
        "{action: DELETE /a, condition: \"hasRole('A')\"}, {action: /a, condition: authenticated}",
        "{action: 'doc:delete', condition: \"hasRole('A')\"}, {action: 'doc:*', condition: authenticated}"
      })
  void theFirstMatchHabitFailsTheLoadButNotASuite(String statements) {
    assertThat(Policies.errors(policy(statements)))
        .singleElement()
        .asString()
        .startsWith("p.yml:1:22: p/0 has no effect, because p/1")
        .contains("'except'");
    assertThat(
            Policies.loader(policy(statements)).tolerateFirstMatch().load().policies().warnings())
        .hasSize(1);
  }

  @Test
  void theHabitIsFoundAmongManyRivals() {
    String others =
        IntStream.range(0, 1000)
            .mapToObj(i -> "{action: /**, condition: \"hasRole('R%d')\"}, ".formatted(i))
            .collect(Collectors.joining());

    assertThat(
            Policies.errors(
                policy(
                    "{action: /a, condition: \"hasRole('A')\"}, "
                        + others
                        + "{action: /**, condition: authenticated}")))
        .singleElement()
        .asString()
        .contains("p/0 has no effect, because p/1001");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{action: /admin/**, condition: \"hasRole('A')\"}, {action: /**, except: /admin/**, condition: authenticated}",
        "{action: /a, condition: \"hasIpAddress('192.0.2.0/24')\"}, {action: /**, condition: authenticated}",
        "{action: /a, condition: \"principal.attributes.plan != 'free'\"}, {action: /**, condition: authenticated}",
        "{action: /a, condition: authenticated}, {action: /**, condition: \"hasRole('A')\"}",
        "{action: /**, condition: authenticated}, {action: /a, condition: \"hasRole('A')\"}",
        "{action: /a, condition: \"hasRole('A')\"}, {action: /a, condition: authenticated}",
        "{action: 'approval:*', condition: \"hasRole('A')\"}, {action: '*', condition: authenticated}",
        "{action: /a}, {action: /**}",
        "{action: /a, condition: authenticated}, {action: /**, condition: authenticated}",
        "{action: /a/**, condition: \"hasRole('A')\"}, {action: /**}, {effect: deny, action: /a/**, condition: \"not hasRole('A')\"}",
        "{action: /**, condition: \"host(request.origin).startsWith('[2001:') or request.origin.host == '[::1]'\"}",
        "{action: '/a/{kind:x|y;z}', condition: \"request.path != '/a/x'\"}"
      })
  void whatHasAnEffectOrIsNoHabitLoads(String statements) {
    assertThat(Policies.load(policy(statements)).policies().policies()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '`',
      textBlock =
          """
          action: '/cars;color=red/**' | without its ; parameters
          action: '/a%20b' | not its % escape
          action: '/search?q=x' | cannot match a query
          action: '/users/:id' | write {id}, not :id
          action: '/a, /b' | list several as
          action: '/(a|b)/**' | is no regex
          action: 'doc:edit|doc:delete' | only * is special
          action: 'doc:.*' | only * is special
          action: /**, condition: "request.remoteIp == '192.0.2.0/24'" | hasIpAddress
          action: /**, condition: "request.method == 'PUT,DELETE'" | one method
          action: /**, condition: "host(request.query.to) == 'https://example.org'" | a host has no
          action: /**, condition: "{'a', '*.example.org'}.contains(request.origin.host)" | a host has no
          action: /**, condition: {in: {part: request.origin.host, value: ['example.org:8443']}} | a host has no
          action: /**, condition: "host(request.query.to) == '2001:db8:0::7'" | write '[2001:db8::7]'
          action: /**, except: '/a;b' | without its ; parameters
          action: /**, condition: "request.path == 'admin'" | a path starts with /
          action: /**, condition: "request.path.startsWith('admin')" | a path starts with /
          action: /**, condition: {path: {part: request.path, pattern: 'admin/**'}} | a path starts with /
          """)
  void whatCanMatchNothingFailsTheLoad(String statement, String problem) {
    assertThat(Policies.errors(policy("{effect: deny, " + statement + "}")))
        .singleElement()
        .asString()
        .contains(problem);
  }
}
