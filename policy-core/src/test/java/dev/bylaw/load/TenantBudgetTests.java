package dev.bylaw.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bylaw.Action;
import dev.bylaw.Decision;
import dev.bylaw.Policies;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No tenant's policies take more memory, limiters or work than is stated. The heap is 512 MB. */
class TenantBudgetTests {
  private static final TenantBounds BOUNDS = TenantBounds.of(List.of("*"), List.of());
  private static final PolicyPrincipal STAFF =
      PolicyPrincipal.builder("staff").tenantId("acme").roles("A").build();
  private static final String LIMITER =
      "{groupedRateLimiter: {part: request.query.k, permits: 9, per: 1d}}";

  private final LoadedPolicies platform =
      Policies.load("{id: base, statements: [{action: /**}]}").withCeiling(BOUNDS);

  private static PolicySource policy(String id, String statements) {
    return new PolicySource(
        id, "{id: %s, tenantId: acme, statements: [%s]}".formatted(id, statements));
  }

  private static String many(int count, IntFunction<String> item, String separator) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
  }

  private PolicyEngine stored(List<PolicySource> sources) {
    return platform.with(List.of(platform.compile("acme", sources)));
  }

  private static String letter(int i) {
    return Character.toString(0x4E00 + i % 20_000);
  }

  /** The nth statement of each shape that takes the most memory for its size. */
  static Stream<Named<IntFunction<String>>> heavyShapes() {
    return Stream.of(
        Named.of(
            "plain",
            n ->
                "{action: GET /orders/k%d/*, condition: principal.attributes.level > %d}"
                    .formatted(n, n)),
        Named.of("names", n -> "{action: [" + many(200, i -> "a" + n + "x" + i, ",") + "]}"),
        Named.of(
            "deep paths",
            n ->
                "{effect: deny, action: /"
                    + n
                    + many(480, i -> "/" + letter(n * 480 + i), "")
                    + "}"),
        Named.of(
            "wildcards",
            n -> "{effect: deny, action: '/" + n + many(200, i -> "/?" + letter(i), "") + "'}"),
        Named.of(
            "variables",
            n -> "{effect: deny, action: '/" + n + many(100, i -> "/{v" + i + "}", "") + "'}"),
        Named.of(
            "classes",
            n ->
                "{effect: deny, action: /**, condition: {regular: {part: request.path, pattern: '"
                    + n
                    + many(300, i -> "[" + letter(i) + "]", "")
                    + "'}}}"),
        Named.of(
            "loops",
            n ->
                "{effect: deny, action: /**, condition: {regular: {part: request.path, pattern: '"
                    + n
                    + many(300, i -> letter(i) + "*?", "")
                    + "'}}}"),
        Named.of(
            "small regexes",
            n -> "{effect: deny, action: /**, condition: \"request.path matches '" + n + "'\"}"),
        Named.of(
            "lists",
            n ->
                "{effect: deny, action: /**, condition: {in: {part: request.path, value: ["
                    + many(500, i -> "/" + letter(n + i), ",")
                    + "]}}}"),
        Named.of(
            "sums",
            n ->
                "{effect: deny, action: /**, condition: \"{"
                    + many(900, i -> "1+1", ",")
                    + "}.contains(request.path) and "
                    + n
                    + " > 0\"}"),
        Named.of(
            "words",
            n ->
                "{effect: deny, action: /**, condition: \""
                    + many(200, i -> "action eq " + (n + i), " or ")
                    + "\"}"),
        Named.of(
            "filed conditions",
            n ->
                "{action: [a, b, c, d, e], condition: resource.a == %d and resource.b == %d and resource.c == 1}"
                    .formatted(n / 2, n)),
        Named.of(
            "null-safe keys",
            n -> "{action: a, condition: 'resource" + "?.a".repeat(100) + " == " + n + "'}"),
        Named.of(
            "computed keys",
            n ->
                "{action: a, condition: 'resource."
                    + "a".repeat(500)
                    + "[action].b".repeat(25)
                    + " == "
                    + n
                    + "'}"),
        Named.of(
            "written-out loops",
            n ->
                "{action: a, condition: '{"
                    + many(30, i -> "" + i, ",")
                    + "}.any(x, "
                    + many(20, i -> "resource.a < x + " + n, " or ")
                    + ")'}"),
        Named.of(
            "holes",
            n ->
                "{effect: deny, action: /**, condition: {eq: {part: action, value: '"
                    + n
                    + "#{action}".repeat(300)
                    + "'}}}"));
  }

  @ParameterizedTest
  @MethodSource("heavyShapes")
  void whatCanBeSavedFitsItsBudget(IntFunction<String> statement) {
    int perPolicy = Math.max(1, 4_000 / statement.apply(0).length());
    IntFunction<PolicySource> policy =
        n -> policy("p" + n, many(perPolicy, i -> statement.apply(n * perPolicy + i), ","));
    List<PolicySource> all = IntStream.range(0, 400).mapToObj(policy).toList();
    Throwable refusal =
        catchThrowable(() -> platform.check("acme", all.get(0), all.subList(1, all.size())));
    assertThat(refusal)
        .hasMessageStartingWith(
            "p0: the tenant's policies pass their budget of 16384 KB of memory");
    int fitting = Integer.parseInt(refusal.getMessage().replaceFirst(".* for p(\\d+)\\)", "$1"));

    // Measured by what letting go of it frees, since compiling also fills and drops caches.
    @SuppressWarnings("UnnecessaryAsync") // Unlike a local variable, it surely holds on until then.
    AtomicReference<PolicyEngine> engine = new AtomicReference<>(stored(all.subList(0, fitting)));
    for (boolean anyCase : List.of(false, true)) {
      Request request = Request.builder("GET", "/0/a%0A/").ignoresPathCase(anyCase).build();
      assertThat(engine.get().explain(STAFF, request).steps()).hasSize(1 + fitting * perPolicy);
    }
    long held = usedHeap();
    engine.set(null);

    assertThat(held - usedHeap()).isBetween(1L << 16, 16L << 20);
  }

  private static long usedHeap() {
    // The serial collector leaves dead objects in place in three of four collections.
    IntStream.range(0, 4).forEach(i -> System.gc());
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  @Test
  void aliasedLimitersAreRefusedByNumberAndStaySmallIfAlreadyStored() {
    PolicySource aliased =
        policy(
            "own",
            "{action: /**, condition: {bool: {and: [&l " + LIMITER + ", *l".repeat(269) + "]}}}");
    assertThatThrownBy(() -> platform.check("acme", aliased, List.of()))
        .hasMessageContaining("the limit of 50 rate limiters");

    long before = usedHeap();
    PolicyEngine engine =
        stored(
            List.of(
                policy(
                    "own",
                    "{action: /**, condition: {bool: {and: [&l "
                        + LIMITER
                        + ", *l".repeat(9)
                        + "]}}}")));
    for (int key = 0; key < 100_000; key++) {
      engine.decide(STAFF, Request.of("GET", "/?k=k" + key));
    }

    assertThat(usedHeap() - before).isLessThan(4 << 20);
    assertThat(engine.decide(STAFF, Request.of("GET", "/?k=new")).permitted()).isTrue();
    assertThat(stored(List.of(aliased)).decide(STAFF, Request.of("GET", "/")).permitted()).isTrue();
  }

  static Stream<String> slowStatements() {
    String idle = "(?:|)".repeat(40) + "(?!)";
    return Stream.of(
        "action: /**, condition: \"request.path matches '" + idle + "'\"",
        "action: /**, condition: \"request.query.k matches '(.{0,9}a){4}b.*|(.*a){3}b'\"",
        "action: '/{x:" + idle + "}'",
        "action: '/" + "*a".repeat(20) + "?b'",
        "action: /**, condition: {path: {part: request.path, pattern: '/"
            + "*a".repeat(20)
            + "b'}}",
        "action: '/*" + "#{request.query.k}".repeat(50) + "b*'",
        "action: /**, condition: \"request.query.k.contains('" + "a".repeat(3_000) + "b')\"",
        "action: /**, condition: \"request.query.k" + ".toLowerCase()".repeat(250) + " == 'b'\"",
        "action: /**, condition: {eq: {part: principal.id, value: '"
            + "#{request.query.k}".repeat(200)
            + "'}}",
        "action: /**, condition: \"request.query.list == 'b'\"");
  }

  @ParameterizedTest
  @MethodSource("slowStatements")
  void aDecisionHasOneBudgetOfWork(String statement) {
    PolicyEngine engine =
        stored(
            IntStream.range(0, 100)
                .mapToObj(i -> policy("p" + i, "{effect: deny, " + statement + "}"))
                .toList());
    Request request =
        Request.of(
            "GET",
            "/" + "a".repeat(300) + "?k=" + "a".repeat(100_000) + "&list=" + "1,".repeat(20_000));

    Decision decision = engine.decide(STAFF, request);

    assertThat(decision.permitted()).isFalse();
    assertThat(decision.cause()).contains("ran past its budget");
    assertThat(engine.decide(Policies.ANONYMOUS, request).permitted()).isTrue();
  }

  @Test
  void configuredRegexesShareThatBudgetToo() {
    String slow = "{effect: deny, action: a, condition: \"resource.text matches '.*a.*b'\"}, ";
    Action action = new Action("a", Map.of("text", "a".repeat(2_000)));

    assertThat(
            Policies.load("{id: p, statements: [" + slow + "{action: a}]}")
                .decide(STAFF, action)
                .permitted())
        .isTrue();
    assertThat(
            Policies.load("{id: p, statements: [" + slow.repeat(100) + "{action: a}]}")
                .decide(STAFF, action)
                .cause())
        .isEqualTo("the decision ran past its budget of work");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "effect: deny, action: '/{x:%s}'",
        "action: /**, condition: \"request.path matches '%s'\""
      })
  void aTenantsWorkCannotSpendThePlatforms(String statement) {
    TenantBounds bounds = TenantBounds.of(List.of("*"), List.of("/policies"));
    LoadedPolicies guarded =
        Policies.load(
                """
                id: base
                type: system
                attachTo: {roles: A}
                statements: [{action: /policies, condition: "request.path matches '/p.*'"}]
                """)
            .withCeiling(bounds);
    String slow = "{" + statement.formatted("(?:|)".repeat(40) + "(?!)") + "}";
    PolicySource own = policy("own", many(3, i -> slow, ","));
    PolicyEngine engine = guarded.with(List.of(guarded.compile("acme", List.of(own))));

    assertThat(engine.decide(STAFF, Request.of("GET", "/policies")).permitted()).isTrue();
  }

  @Test
  void spendingTheBudgetDoesNotSkipALimiter() {
    String slow =
        "{action: /**, condition: {bool: {and: [\"request.query.k matches '(.*a){9}(.{0,99}){9}b'\", 'false', %s]}}},"
            .formatted(LIMITER);
    PolicyEngine engine =
        stored(
            List.of(policy("own", slow.repeat(3) + "{action: '/*a', condition: " + LIMITER + "}")));

    assertThat(engine.decide(STAFF, Request.of("GET", "/a?k=b")).permitted()).isTrue();
    assertThat(engine.decide(STAFF, Request.of("GET", "/a?k=" + "a".repeat(2_000))).permitted())
        .isFalse();
  }

  static Stream<String> smallJobsManyTimesOver() {
    String tests = many(300, i -> "2<1", "||");
    return Stream.of(
        "action: [%s], condition: {bool: {or: [&c '%s'%s]}}"
            .formatted(many(2_000, i -> "/**", ","), tests, ",*c".repeat(20)),
        "action: [%s], except: [%s, '*']"
            .formatted(many(3_000, i -> "'*'", ","), many(3_000, i -> "x" + i, ",")),
        "action: /**, condition: \"request.query.k == (%s ? 'a' : 'b')\"".formatted(tests));
  }

  @ParameterizedTest
  @MethodSource("smallJobsManyTimesOver")
  void aStoredPolicyPaysForSmallJobsToo(String statement) {
    PolicyEngine engine = stored(List.of(policy("own", "{effect: deny, " + statement + "}")));

    assertThat(engine.decide(STAFF, Request.of("GET", "/?k=" + "2,".repeat(20_000))).cause())
        .contains("ran past its budget");
  }

  @Test
  void theSearchForPointlessAllowsEndsWithItsBudget() {
    String rival = "{action: /**, condition: {bool: {or: [&b '%s'%s]}}}";
    PolicySource own =
        policy(
            "own",
            "{action: /a, condition: {bool: {and: [&a '%s'%s]}}}, "
                    .formatted(many(300, i -> "1<2", "&&"), ",*a".repeat(15))
                + "{action: /**}, "
                + rival.formatted(many(300, i -> "2<1", "||"), ",*b".repeat(15)));

    assertThat(platform.check("acme", own, List.of()).statements()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"resource.byId.x != null", "1 / (a - a) > 1"})
  void aScanOrAnExceptionInALoopIsPaidFor(String test) {
    Map<Integer, Integer> byId =
        IntStream.range(0, 1_000).boxed().collect(Collectors.toMap(i -> i, i -> i));
    Action call = new Action("a", Map.of("byId", byId, "items", Collections.nCopies(10_000, 1)));
    String deny = "{effect: deny, action: a, condition: 'resource.items.any(a, %s) and false'}";
    String later = "{name: later, action: a, condition: 'resource.items.any(a, true)'}";

    assertThat(
            stored(List.of(policy("own", later + "," + deny.formatted("false"))))
                .explain(STAFF, call)
                .steps())
        .anyMatch(step -> step.rule().equals("later") && step.matched());
    assertThat(
            stored(List.of(policy("own", later + "," + deny.formatted(test))))
                .explain(STAFF, call)
                .steps())
        .noneMatch(step -> step.rule().equals("later") && step.matched());
  }

  @Test
  void callsThatAreDecidedTogetherShareOneBudget() {
    PolicyEngine engine =
        stored(
            List.of(
                policy(
                    "own",
                    "{action: a}, {effect: deny, action: a, condition: \"resource matches '.*.{0,999}.{0,9}b'\"}")));
    List<Action> calls =
        new ArrayList<>(Collections.nCopies(200, new Action("a", "a".repeat(150))));
    calls.add(new Action("a", "a"));

    List<Decision> decisions = engine.decideTogether(STAFF, calls);

    assertThat(decisions.get(0).permitted()).isTrue();
    assertThat(decisions.get(199).cause()).contains("ran past its budget");
    assertThat(decisions.get(200).permitted()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"host(request.header.to).endsWith('b')", "request.query.k > 5"})
  void parsingCostsAStoredPolicyMoreThanReading(String test) {
    String deny = "{effect: deny, action: /**, condition: \"" + many(100, i -> test, "||") + "\"}";
    Request request =
        Request.builder("GET", "/?k=2&" + many(1_000, i -> "a" + i + "=1", "&"))
            .header("to", "http://" + "a.".repeat(2_000) + "c")
            .build();

    Decision decision =
        stored(List.of(policy("own", many(10, i -> deny, ",")))).decide(STAFF, request);

    assertThat(decision.cause()).contains("ran past its budget");
  }
}
