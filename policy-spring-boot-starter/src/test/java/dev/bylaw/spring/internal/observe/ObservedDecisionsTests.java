package dev.bylaw.spring.internal.observe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.load.TenantBounds;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import io.micrometer.tracing.test.simple.SimpleSpan;
import io.micrometer.tracing.test.simple.SimpleTracer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ObservedDecisionsTests {
  private static final String SHOP =
      """
      policies:
        - id: shop
          statements:
            - {name: products, action: GET /products}
            - {name: no-refunds, effect: deny, action: order:refund}
      tools:
        policies: {id: agents, rules: {id: ask, match: {}, action: require_approval}}
      """;

  private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  private final ObservationRegistry registry = ObservationRegistry.create();
  private final PolicyVersions engine =
      new PolicyVersions(load(SHOP).withCeiling(TenantBounds.of(List.of("*"), List.of())));
  private final ObservedDecisions observer = new ObservedDecisions(() -> registry, engine);

  @BeforeEach
  void listen() {
    registry.observationConfig().observationHandler(new DefaultMeterObservationHandler(meters));
  }

  @Test
  void decisionsAreCountedByKindOutcomeAndPolicy() {
    decide("acme", Request.of("GET", "/products"));
    decide("acme", Request.of("GET", "/products?page=2"));
    decide("acme", Request.of("GET", "/elsewhere"));
    decide("acme", new Action("order:refund", null));
    decide("acme", ToolCall.of("default", "exec", new ToolCall.Sender("test", "customer")));

    assertThat(counts())
        .isEqualTo(
            Map.of(
                "request allow shop", 2L,
                "request deny (none)", 1L,
                "action deny shop", 1L,
                "tool require_approval agents", 1L));
  }

  @Test
  void aMillionCallsOfDistinctSendersAndPathsShareTwoMeters() {
    for (int i = 0; i < 500_000; i++) {
      decide("tenant-" + i, Request.of("GET", "/path-" + i));
      decide(
          "acme",
          ToolCall.of("agent-" + i, "tool-" + i, new ToolCall.Sender("test", "sender-" + i)));
    }

    assertThat(counts())
        .isEqualTo(
            Map.of("request deny (none)", 500_000L, "tool require_approval agents", 500_000L));
  }

  @Test
  void aSpanNamesTheDecidingStatementWithinItsRequestsTrace() {
    SimpleTracer tracer = new SimpleTracer();
    registry.observationConfig().observationHandler(new DefaultTracingObservationHandler(tracer));

    Observation.createNotStarted("request", registry)
        .observe(() -> decide("acme", new Action("order:refund", null)));

    SimpleSpan span = tracer.lastSpan();
    assertThat(span.getName()).isEqualTo("policy decision");
    assertThat(span.getParentId()).isEqualTo(tracer.getSpans().getFirst().getSpanId());
    assertThat(span.getTags())
        .isEqualTo(
            Map.of(
                "kind",
                "action",
                "outcome",
                "deny",
                "policy",
                "shop",
                "policy.by",
                "shop/no-refunds"));
  }

  @Test
  void tenThousandTenantsShareOneTagValue() {
    engine.promote(load(policies(10_000, "{id: p#, tenantId: t#, statements: {action: /a}}")));

    IntStream.range(0, 10_000).forEach(tenant -> decide("t" + tenant, Request.of("GET", "/a")));

    assertThat(counts()).isEqualTo(Map.of("request allow (tenant)", 10_000L));
  }

  @Test
  void aPolicysOwnLimiterNamesASharedPolicyButNoTenants() {
    String limited = "condition: {rateLimiter: {permits: 1, per: 1d}}, statements: {action: /a}}";
    PolicySource stored = new PolicySource("own", "{id: own, tenantId: acme, " + limited);
    engine.store(List.of(engine.inForce().compile("acme", List.of(stored))));
    decide("acme", Request.of("GET", "/a"));
    decide("acme", Request.of("GET", "/a"));
    engine.promote(load("{id: shared, " + limited));
    decide("other", Request.of("GET", "/a"));
    decide("other", Request.of("GET", "/a"));

    assertThat(counts())
        .containsOnlyKeys(
            "request allow (tenant)",
            "request rate_limited (tenant)",
            "request allow shared",
            "request rate_limited shared");
  }

  @Test
  void theNumberOfNamedPoliciesIsBoundedOverAllReloads() {
    for (String version : List.of("a", "b")) {
      engine.promote(load(policies(80, "{id: " + version + "#, statements: {action: /#}}")));
      IntStream.range(0, 80).forEach(path -> decide("acme", Request.of("GET", "/" + path)));
    }

    assertThat(counts())
        .hasSize(ObservedDecisions.MOST_NAMED + 1)
        .containsEntry("request allow (other)", 60L);
  }

  @Test
  void anEngineThatThrowsIsCountedWithTheSameTags() {
    assertThatIllegalStateException()
        .isThrownBy(() ->
            observer.observe(
                Request.of("GET", "/a"),
                () -> {
                  throw new IllegalStateException();
                }));

    assertThat(counts()).isEqualTo(Map.of("request error (none)", 1L));
  }

  @Test
  void nothingIsRecordedWhenTheObservationIsDisabled() {
    registry
        .observationConfig()
        .observationPredicate((name, context) -> !name.startsWith("policy"));

    assertThat(decide("acme", Request.of("GET", "/products")).permitted()).isTrue();
    assertThat(meters.getMeters()).isEmpty();
  }

  private Decision decide(String tenant, Call call) {
    PolicyPrincipal caller = PolicyPrincipal.builder("customer").tenantId(tenant).build();
    return observer.observe(call, () -> engine.decide(caller, call));
  }

  private Map<String, Long> counts() {
    return meters.find("policy.decisions").timers().stream()
        .collect(
            Collectors.toMap(
                timer ->
                    String.join(
                        " ",
                        timer.getId().getTag("kind"),
                        timer.getId().getTag("outcome"),
                        timer.getId().getTag("policy")),
                Timer::count));
  }

  private static String policies(int count, String template) {
    return IntStream.range(0, count)
        .mapToObj(number -> template.replace("#", Integer.toString(number)))
        .collect(Collectors.joining("\n---\n"));
  }

  private static LoadedPolicies load(String yaml) {
    return new PolicyLoader().add(new PolicySource("test.yml", yaml)).load();
  }
}
