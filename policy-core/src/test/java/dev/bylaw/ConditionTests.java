package dev.bylaw;

import static dev.bylaw.Policies.load;
import static dev.bylaw.Policies.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.internal.syntax.Node;
import dev.bylaw.model.Position;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each condition comes to, told apart by using it once in an allow and once in a deny. */
class ConditionTests {
  enum Status {
    OPEN
  }

  record Customer(String name, Optional<String> nickname) {}

  /** A resource with every kind of value. */
  public static class Order {
    public Customer getCustomer() {
      return new Customer("Zoë", Optional.empty());
    }

    public boolean isPaid() {
      return true;
    }

    public double getTotal() {
      return 0.3;
    }

    public Status getStatus() {
      return Status.OPEN;
    }

    public UUID getId() {
      return new UUID(0, 1);
    }

    public int[] getLines() {
      return new int[] {7, 8};
    }

    public Map<String, Object> getTags() {
      return Map.of("a-b", "c", "big", 9007199254740993L, "nan", Double.NaN, "huge", "1e999999999");
    }

    public String getNote() {
      return null;
    }

    public String getBroken() {
      throw new IllegalStateException("broken");
    }
  }

  private static final PolicyPrincipal CALLER =
      PolicyPrincipal.builder("u1")
          .tenantId("acme")
          .roles("CLERK")
          .authorities(List.of("SCOPE_read"))
          .attributes(Map.of("level", "7", "groups", List.of("red", "blue"), "role", "CLERK"))
          .build();
  private static final Request REQUEST =
      Request.builder("get", "/a%20b/c;x=1?q=a+b&two=1&two=2&flag&bad=%zz")
          .remoteIp("192.0.2.130")
          .header("Origin", "https://App.example.com:8443")
          .header("Referer", "not a url")
          .header("CoSec-App-Id", "shop")
          .header("X-Team", "ops")
          .cookie("theme", "dark")
          .attribute("geo", Map.of("country", "NO"))
          .build();

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          resource.customer.name == 'Zoë' and resource.paid -> true
          resource.status == 'OPEN' and resource.paid == 'true' -> true
          resource.id == '00000000-0000-0000-0000-000000000001' -> true
          resource.total == 0.1 + 0.2 -> true
          resource.tags.big == 9007199254740992 -> false
          resource.tags.big > 9007199254740992 -> true
          resource.tags.nan < 5 -> undecided
          resource.tags.huge % 7 == 0 -> undecided
          resource.tags['a-b'] === "c" -> true
          resource.lines[1] == 8 and resource.lines.contains(7) and resource.lines.size() == 2 -> true
          resource.lines[2] == 8 -> undecided
          resource.lines.contains('x') -> undecided
          resource.lines == 7 -> undecided
          resource.tags.size() == 4 -> true
          resource.customer.size() == 1 -> undecided
          resource.note == '' and resource.note == null and null == resource.customer.nickname -> true
          resource.note.toLowerCase() == '' and resource.note.length() == 0 -> true
          resource.note == 0 -> false
          resource.note == -1 -> false
          resource.note < 1 -> undecided
          resource.note == principal.attributes.none -> undecided
          principal.id == resource.note -> undecided
          resource.nope != 'LOCKED' -> undecided
          resource.nope.deeper == null -> undecided
          resource.tags.nope.deeper == null and resource.note.deeper == null -> true
          resource.nope.toLowerCase() == '' -> undecided
          (resource.nope ?: 5) == 5 -> undecided
          (resource.tags.nope ?: 5) == 5 and (resource.note ?: 'x') == 'x' and (principal.id ?: 'x') == 'u1' -> true
          resource.class.name == null -> undecided
          resource.broken == 'x' -> undecided
          resource.broken == 'x' or true -> true
          resource.broken == 'x' and false -> false
          not (resource.nope == 1) -> undecided
          resource.nope == 1 && true -> undecided
          resource.nope == 1 || false -> undecided
          (resource.nope == 1) == null -> undecided
          resource.status -> undecided
          resource.paid ? principal.id == 'u1' : false -> true
          !resource.paid ? true : false -> false
          resource.nope ? true : true -> undecided
          principal.attributes.level == 7.0 and principal.attributes.level !== '07' -> true
          principal.attributes.level * 2 - 4 == 10 and 7 / 2 == 3.5 and 7 % 4 == 3 and -principal.attributes.level < 0 -> true
          principal.attributes.level >= 7 and principal.attributes.level <= 7 -> true
          principal.attributes.level > 7 or principal.attributes.level < 7 -> false
          1 < principal.id -> undecided
          principal.id == 5 -> undecided
          principal.id + 1 == 2 -> undecided
          principal.attributes.groups.includes('red') and not principal.attributes.groups.contains('re') -> true
          principal.attributes.groups.contains(principal.attributes.none) -> undecided
          principal.attributes.none.contains('a') -> false
          principal.attributes.none.startsWith(principal.id) -> undecided
          principal.id.endsWith(principal.attributes.none) -> undecided
          principal.attributes.groups.startsWith('r') -> undecided
          principal.attributes.groups matches '.*' -> undecided
          principal.id matches 'u' or principal.id matches 'U1' -> false
          {'u1', 'u2'}.contains(context.principal.id) and {1, 7}.contains(principal.attributes.level) -> true
          {'OPEN'}.contains(resource.status) and {principal.id, 'x'}.size() == 2 -> true
          {resource.nope}.size() == 1 -> undecided
          hasAnyRole('A', 'CLERK') and hasAuthority('SCOPE_read') and principal.roles.contains('CLERK') -> true
          hasRole(principal.attributes.role) and principal.authorities.size() == 1 -> true
          hasRole(principal.attributes.none) -> undecided
          authenticated and isAuthenticated() and principal.authenticated -> true
          tenantId == 'acme' and context.tenant.tenantId == 'acme' and action == 'act' -> true
          request.method == 'GET' and request.path == '/a b/c' and request.query.q == 'a b' -> true
          request.cookie.theme == 'dark' and request.attributes.geo.country == 'NO' and request.appId == 'shop' -> true
          request.origin.host == 'app.example.com' and request.deviceId == '' and request.query.flag == '' -> true
          request.referer.host == 'x' -> undecided
          request.query.two == '1' -> undecided
          request.query.two == null -> undecided
          request.query.bad == 'x' -> undecided
          hasIpAddress('192.0.2.128/25') and hasIpAddress('192.0.2.130') and hasIpAddress('0.0.0.0/0') -> true
          hasIpAddress('192.0.2.0/25') or hasIpAddress('::/0') or hasIpAddress('192.0.3.0/24') -> false
          isUnder('/a/./b/../c', '/a/') and isUnder('/../a', '/a') and not isUnder('/', '/a') -> true
          isUnder('a', '/') -> undecided
          isUnder('/a/..\\\\b', '/a') -> undecided
          host('https://EXAMPLE.com./a') == 'example.com' -> true
          host('//example.com') == 'example.com' -> undecided
          """)
  void anExpressionComesTo(String expression, String truth) {
    assertThat(truthOf(Node.of(expression, new Position("", 0, 0)).flow(), REQUEST))
        .isEqualTo(truth);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          {all: {}} -> true
          {all: false} -> false
          {authenticated: {negate: true}} -> false
          {in-tenant: {value: USER}} -> true
          {inTenant: {value: default}} -> false
          {eq: {part: request.header.x-team, value: OPS}} -> false
          {eq: {part: "request.header['X-Team']", value: OPS, ignore-case: true}} -> true
          {eq: {part: principal.attributes.none, value: ""}} -> true
          {eq: {part: principal.attributes.none, value: "#{principal.id}"}} -> undecided
          {eq: {part: principal.id, value: "u#{principal.attributes.none}", negate: true}} -> undecided
          {eq: {part: "resource.lines[0]", value: "#{principal.attributes.level}.0"}} -> undecided
          {contains: {part: principal.roles, value: clerk, ignoreCase: true}} -> true
          {contains: {part: principal.roles, value: CLER}} -> false
          {startsWith: {part: tenantId, value: AC, ignoreCase: true}} -> true
          {endsWith: {part: tenantId, value: ac}} -> false
          {in: {part: principal.id, value: U1, ignoreCase: true}} -> true
          {in: {part: principal.id, value: [a, "#{principal.id}"]}} -> true
          {in: {part: principal.attributes.none, value: [a]}} -> false
          {regular: {part: principal.id, pattern: 'U\\d'}} -> true
          {regular: {part: principal.id, pattern: 'U\\d', ignoreCase: false, timeout: 5}} -> false
          {path: {part: request.remoteIp, pattern: "192.0.2.*", options: {separator: "."}}} -> true
          {path: {part: request.path, pattern: [/x, "/a b/*"]}} -> true
          {path: {part: request.path, pattern: "/#{principal.attributes.none}/*"}} -> undecided
          {bool: {and: [authenticated], or: ["false", {inRole: {value: CLERK}}]}} -> true
          {bool: {and: authenticated, or: ["false"]}} -> false
          {spel: {expression: "principal.id == 'u1'", negate: true}} -> false
          """)
  void aStructuredConditionComesTo(String condition, String truth) {
    assertThat(truthOf(condition, REQUEST)).isEqualTo(truth);
  }

  @ParameterizedTest
  @CsvSource({
    "192.0.2.1, true",
    "::ffff:192.0.2.1, true",
    "[2001:db8::1], true",
    "2001:db8::1%eth0, true",
    "2001:db9::1, false",
    "'', false",
    "localhost, undecided",
    "192.0.2, undecided",
    "192.0.2.256, undecided",
    "192.0.2.1.5, undecided",
    "1:2, undecided"
  })
  void anAddressIsParsedAndNeverLookedUp(String address, String truth) {
    Request request = Request.builder("GET", "/").remoteIp(address).build();

    assertThat(truthOf("hasIpAddress('192.0.2.0/24') or hasIpAddress('2001:db8::/32')", request))
        .isEqualTo(truth);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          toolName == 'Run_SQL' and toolName.startsWith('RUN') and toolName matches 'RUN.*' and {'RUN_sql'}.contains(toolName) -> true
          agentId == 'main' and sender.channelId == 'telegram' and sender.senderId == 'user123' and command == 'ls' -> true
          riskLevel <= 'low' and 'MEDIUM' > riskLevel and riskLevel == null -> true
          riskLevel == 'low' or riskLevel >= 'high' or metadata.none == 'x' -> false
          """)
  void aToolConditionComesTo(String expression, boolean holds) {
    PolicyEngine engine =
        load(
            "id: p\nrules:\n  - id: r\n    action: allow\n    match:\n      condition: |\n        "
                + expression);

    assertThat(
            engine
                .decide(CALLER, tool("RUN_sql").withArguments(Map.of("command", "ls")))
                .permitted())
        .isEqualTo(holds);
  }

  private static String truthOf(String condition, Request request) {
    Action action = new Action("act", new Order(), request);
    String statement = "  - action: act\n    condition: " + condition + "\n";
    boolean grants = load("id: p\nstatements:\n" + statement).decide(CALLER, action).permitted();
    boolean denies =
        !load("id: p\nstatements:\n  - action: act\n" + statement + "    effect: deny")
            .decide(CALLER, action)
            .permitted();
    return grants == denies
        ? String.valueOf(grants)
        : denies ? "undecided" : "grants without denying";
  }
}
