package dev.bylaw;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where two reasonable readings of a value disagree, a condition is undecided. */
class DoubtTests {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '`',
      textBlock =
          """
          principal.attributes.c.contains('admin') | admin | true
          principal.attributes.c.contains('admin') | staff, admin | true
          principal.attributes.c.contains('admin') | non-admin | undecided
          principal.attributes.c.contains('admin') | staff | false
          principal.attributes.c.toLowerCase().includes('admin') | NON-ADMIN | undecided
          (principal.attributes.c ?: 'x').contains('admin') | non-admin | undecided
          principal.attributes.c.contains('Domain Admins') | Domain Admins | true
          principal.attributes.c.contains('Domain Admins') | Not Domain Admins | undecided
          {contains: {part: principal.attributes.c, value: admin}} | non-admin | true
          resource.key.contains('u1') | x | true
          resource.key.startsWith(principal.attributes.c) | `` | undecided
          resource.key.endsWith(principal.attributes.c.toLowerCase()) | `` | undecided
          resource.key.contains(principal.attributes.c) | `` | undecided
          resource.tags.contains(principal.attributes.c) | `` | undecided
          resource.empty == principal.attributes.c | `` | undecided
          resource.empty != principal.attributes.c | x | undecided
          {resource.empty}.contains(principal.attributes.c) | `` | undecided
          {startsWith: {part: resource.key, value: '#{principal.attributes.c}u1'}} | `` | undecided
          hasRole(principal.attributes.c) | `` | undecided
          (resource.empty ?: '') == principal.attributes.c | x | false
          principal.attributes.c == '' | `` | true
          principal.attributes.c == true | True | undecided
          principal.attributes.c != false | no | undecided
          principal.attributes.c == true | False | false
          resource.seven - 7 == principal.attributes.c | -0 | undecided
          resource.seven == principal.attributes.c | 7 | true
          resource.seven == principal.attributes.c | 007 | undecided
          resource.seven == principal.attributes.c | 7e0 | undecided
          resource.seven == principal.attributes.c | +7 | undecided
          resource.seven == principal.attributes.c | 7.0 | undecided
          resource.seven == principal.attributes.c | ٧ | undecided
          resource.seven == principal.attributes.c | 008 | false
          resource.ids.contains(principal.attributes.c) | 007 | undecided
          {7, 8}.contains(principal.attributes.c) | 07 | undecided
          principal.attributes.c == 2.5 | 2.50 | true
          principal.attributes.c <= 7 | 007 | true
          host(principal.attributes.c) == '192.0.2.7' | http://192.0.2.7/ | true
          host(principal.attributes.c) == '192.0.2.7' | http://192.0.2.8/ | false
          host(principal.attributes.c) == '192.0.2.7' | http://3221225991/ | undecided
          host(principal.attributes.c) == '192.0.2.7' | http://0xC0000207/ | undecided
          host(principal.attributes.c) == '192.0.2.7' | http://192.0.2.007/ | undecided
          host(principal.attributes.c) == '192.0.2.7' | http://192.0.519/ | undecided
          host(principal.attributes.c) == '192.0.2.7' | http://[::ffff:c000:207]/ | undecided
          host(principal.attributes.c) == '[2001:db8::1]' | http://[2001:DB8::1]/ | true
          host(principal.attributes.c) == '[2001:db8::1]' | http://[2001:db8:0::01]/ | undecided
          host(principal.attributes.c) == '[2001:db8::1]' | http://[::]/ | false
          host(principal.attributes.c) == 'Example.org' | http://example.org/ | true
          """)
  void aClaimComesTo(String condition, String claim, String truth) {
    PolicyPrincipal caller = PolicyPrincipal.builder("u1").attributes(Map.of("c", claim)).build();
    Map<String, Object> resource =
        Map.of("key", "u1/a", "empty", "", "tags", List.of(""), "seven", 7L, "ids", List.of(7));

    assertThat(Probe.truthOf(condition, caller, new Action("act", resource))).isEqualTo(truth);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '`',
      textBlock =
          """
          request.path == '/settings' | GET /settings/ | undecided
          request.path != '/settings' | GET /settings/ | undecided
          request.path == '/settings' | GET /home/ | false
          request.path == '/settings/' | GET /settings/ | true
          request.path.endsWith('.csv') | GET /a.csv/ | undecided
          request.path.toLowerCase() == '/a' | GET /A/ | undecided
          {'/a', '/b'}.contains(request.path) | GET /b/ | undecided
          {path: {part: request.path, pattern: '/a/{id}'}} | GET /a/1/ | undecided
          request.path matches '/admin/.*' | GET /admin/a%0A | undecided
          request.path matches '/admin/.*' | GET /admin/a%E2%80%A8 | undecided
          request.path matches '/admin/.*' | GET /home/a%0A | false
          request.path matches '/admin/.*/edit' | GET /admin/a%0A/edit/ | undecided
          request.method == 'GET' | HEAD /a | undecided
          request.query['role[]'] == 'admin' | GET /a?role=admin | undecided
          request.query['role[]'] == 'admin' | GET /a?role[0]=admin | undecided
          request.query['role[]'] == 'admin' | GET /a?role[]=user&roles=admin | false
          request.query['role[0]'] == 'admin' | GET /a?role=admin | undecided
          request.query['role[0]'] == 'admin' | GET /a?role[0]=user&role[1]=admin | false
          request.query.force == 'True' | GET /a?force=on | undecided
          request.query.page matches '.*[^0-9].*' | GET /a?page=1 | false
          request.query.page matches '[A-Z]+' | GET /a?page=0 | false
          request.query.force matches '(?i)t.*' | GET /a?force=1 | undecided
          request.method == 'get' | GET /a | true
          request.method == 'POST' | HEAD /a | false
          {in: {part: request.method, value: [GET, HEAD]}} | HEAD /a | true
          request.query.role == 'admin' | GET /a?role[]=admin | undecided
          request.query.role == 'admin' | GET /a?role%5B0%5D=admin | undecided
          request.query.role == 'admin' | GET /a?!role=admin | undecided
          request.query.role == 'admin' | GET /a?Role=admin | undecided
          request.query.role == 'admin' | GET /a?role=user&Role=admin | undecided
          request.query.role == null | GET /a?role.name=admin | undecided
          request.query['user.role'] == 'admin' | GET /a?User.Role=admin | undecided
          request.query['m[k]'] == 'admin' | GET /a?m[%27k%27]=admin | undecided
          request.query.role == 'admin' | GET /a?roles=admin&myrole=admin | false
          request.query.role == 'admin' | GET /a?role=user,admin | undecided
          request.query.role == 'admin' | GET /a?role=+admin | undecided
          request.query.role.startsWith('admin') | GET /a?role=user,admin | false
          request.query.keep == 'false' | GET /a?_keep=on | undecided
          request.query.keep == 'true' | GET /a?_keep=on&keep=true | true
          request.query.force == 'true' | GET /a?force=on | undecided
          request.query.force == true | GET /a?force=1 | undecided
          request.query.force != 'true' | GET /a?force=YES | undecided
          request.query.force == 'true' | GET /a?force=off | false
          request.query.force matches 'true' | GET /a?force=True | undecided
          request.query.id == '7' | GET /a?id=007 | undecided
          request.query.id == '7' | GET /a?id=0x7 | undecided
          request.query.id == '7' | GET /a?id=8 | false
          request.query.id == '7' | GET /a?id=1e999999999 | false
          request.query.id == '0000000a-0000-0000-0000-000000000001' | GET /a?id=A-0-0-0-1 | undecided
          """)
  void aRequestComesTo(String condition, String request, String truth) {
    String[] parts = request.split(" ", 2);

    assertThat(Probe.truthIn(condition, Request.of(parts[0], parts[1]))).isEqualTo(truth);
  }

  @ParameterizedTest
  @CsvSource({
    "role, Role, undecided",
    "role, Ro-le, undecided",
    "role, X-Role, false",
    "from, From, false"
  })
  void aHeaderThatSpringBindsStandsForTheParameter(String name, String header, String truth) {
    Request request = Request.builder("GET", "/a").header(header, "admin").build();

    assertThat(Probe.truthIn("request.query." + name + " == 'admin'", request)).isEqualTo(truth);
  }

  @Test
  void anAddressIsTheSameInEachSpelling() {
    Request request = Request.builder("GET", "/a").remoteIp("2001:db8:0:0:1:0:0:1").build();

    assertThat(Probe.truthIn("request.remoteIp == '2001:db8::1:0:0:1'", request))
        .isEqualTo("undecided");
    assertThat(Probe.truthIn("request.remoteIp == '::1'", request)).isEqualTo("false");
  }

  @Test
  void aServerThatIgnoresLetterCaseIsFollowedByAnyEngine() {
    PolicyEngine engine =
        Policies.load(
            """
            id: p
            statements:
              - action: /**
              - {name: admin, effect: deny, action: "/admin/{page}", condition: request.path.var.page == 'Users'}
              - {name: export, effect: deny, action: /**, condition: request.path == '/Export'}
            """);
    Function<String, Decision> decide =
        path ->
            engine.decide(
                Policies.ANONYMOUS, Request.builder("GET", path).ignoresPathCase(true).build());

    assertThat(decide.apply("/ADMIN/Users").by()).isEqualTo("p/admin");
    assertThat(decide.apply("/eXPORT/").by()).isEqualTo("p/export");
    assertThat(decide.apply("/ADMIN/users").permitted()).isTrue();
    assertThat(engine.decide(Policies.ANONYMOUS, Request.of("GET", "/ADMIN/Users")).permitted())
        .isTrue();
  }

  @Test
  void withoutAResourceNoFieldIsKnown() {
    assertThat(Probe.truthOf("resource.deletedAt == null", null)).isEqualTo("undecided");
    assertThat(Probe.truthOf("resource.locked ?: false", Optional.empty())).isEqualTo("undecided");
    assertThat(Probe.truthOf("resource == null", null)).isEqualTo("true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "arguments.env == 'prod'",
        "arguments.to.env == 'prod'",
        "arguments.env.size() > 0"
      })
  void aNullArgumentIsAsIfOmitted(String condition) {
    PolicyEngine engine =
        Policies.load(
            "{id: p, rules: [{id: r, match: {condition: \"%s\"}, action: deny}]}"
                .formatted(condition));
    Map<String, Object> arguments = new HashMap<>(Collections.singletonMap("env", null));
    arguments.put("to", Collections.singletonMap("env", null));

    assertThat(
            engine
                .decide(Policies.ANONYMOUS, Policies.tool("deploy").withArguments(arguments))
                .cause())
        .endsWith("does not exist");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '`',
      textBlock =
          """
          request.remoteIp | 2001:db8:1:1::1 | 2001:db8:1:1:ffff::2 | rate_limited
          request.remoteIp | 2001:db8:1:1::1 | 2001:db8:1:2::1 | allow
          request.remoteIp | 192.0.2.7 | ::ffff:192.0.2.7 | rate_limited
          request.remoteIp | ::ffff:192.0.2.8 | ::ffff:192.0.2.7 | allow
          request.header.X-Key | 2001:db8::1 | 2001:db8::2 | rate_limited
          request.header.X-Key | 7 | 007 | rate_limited
          request.header.X-Key | 7 | 8 | allow
          """)
  void aLimiterCountsOneCallerOnce(String part, String first, String second, String outcome) {
    PolicyEngine engine =
        Policies.load(
            "{id: p, statements: {action: /a, condition: {groupedRateLimiter: {part: %s, permits: 1, per: 1h}}}}"
                .formatted(part));
    Function<String, Decision> from =
        key ->
            engine.decide(
                Policies.ANONYMOUS,
                Request.builder("GET", "/a").remoteIp(key).header("X-Key", key).build());

    assertThat(from.apply(first).permitted()).isTrue();
    assertThat(from.apply(second).outcome()).hasToString(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " | ",
      quoteCharacter = '`',
      textBlock =
          """
          {action: '*'} | deny
          {action: '*:decide'} | deny
          {action: 'app*'} | deny
          {action: {all: {}}} | deny
          {action: {anything: {}}} | deny
          {action: 'approval:*'} | allow
          {action: 'approval:*'}, {effect: deny, action: '*'} | deny
          {action: 'approval:*', except: '*:decide'} | deny
          {action: 'approval:*'}, {effect: deny, action: '*', except: 'approval:*'} | allow
          """)
  void theProductsOwnActionsAreGrantedOnlyByName(String statements, String outcome) {
    PolicyEngine engine =
        Policies.loader("{id: p, statements: [" + statements + "]}")
            .extension(registry -> registry.action("anything", settings -> context -> true))
            .load();

    assertThat(engine.decide(Policies.ANONYMOUS, new Action("approval:decide", null)).outcome())
        .hasToString(outcome);
  }

  @Test
  void aUuidInAnotherLetterCaseIsUndecided() {
    UUID id = UUID.fromString("0000000a-0000-0000-0000-000000000001");

    assertThat(Probe.truthOf("resource == '0000000A-0000-0000-0000-000000000001'", id))
        .isEqualTo("undecided");
    assertThat(Probe.truthOf("resource == '0000000B-0000-0000-0000-000000000001'", id))
        .isEqualTo("false");
  }
}
