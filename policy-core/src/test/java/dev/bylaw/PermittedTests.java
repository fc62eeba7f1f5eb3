package dev.bylaw;

import static dev.bylaw.Policies.load;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.TenantBounds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PermittedTests {
  private static final PolicyPrincipal CALLER =
      PolicyPrincipal.builder("u1").tenantId("acme").build();
  private static final String FOLDERS =
      """
      id: p
      statements:
        - {action: "folder:read", condition: resource.viewers.contains(principal.id)}
        - {action: "folder:read", condition: "resource.parents.any(f, permitted('folder:read', f))"}
        - {action: "folder:read", effect: deny, condition: resource.sealed}
        - {action: yes, condition: "permitted('folder:read', resource)"}
        - {action: no, condition: "not permitted('folder:read', resource)"}
      """;

  private final PolicyEngine engine = load(FOLDERS);

  /** Like many entities, it cannot be hashed while it is part of a cycle. */
  public static final class Folder {
    public final List<String> viewers;
    public final List<Folder> parents = new ArrayList<>();
    public @Nullable Boolean sealed = false;

    Folder(String... viewers) {
      this.viewers = List.of(viewers);
    }

    Folder under(Folder... folders) {
      parents.addAll(List.of(folders));
      return this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Folder;
    }

    @Override
    public int hashCode() {
      return parents.hashCode();
    }
  }

  private String truthOf(@Nullable Object folder) {
    Decision yes = engine.decide(CALLER, new Action("yes", folder));
    return yes.permitted()
        ? "true"
        : engine.decide(CALLER, new Action("no", folder)).permitted()
            ? "false"
            : String.valueOf(yes.cause());
  }

  private static Folder below(Folder top, int levels, int ways) {
    Folder folder = top;
    for (int i = 0; i < levels; i++) {
      folder = new Folder().under(Collections.nCopies(ways, folder).toArray(Folder[]::new));
    }
    return folder;
  }

  @Test
  void accessIsInheritedThrough32Levels() {
    assertThat(truthOf(below(new Folder("u1"), 31, 1))).isEqualTo("true");
    assertThat(truthOf(below(new Folder("u2"), 31, 1))).isEqualTo("false");
    assertThat(truthOf(below(new Folder("u1"), 32, 1)))
        .endsWith("cannot be told, as it passes the limit of 32 levels");
    assertThat(truthOf(null)).isEqualTo("false");
  }

  @Test
  void aFolderThatManyWaysLeadToIsJudgedOnce() {
    assertThat(truthOf(below(new Folder("u2"), 31, 5))).isEqualTo("false");
  }

  @Test
  void aCycleIsUndecidedUnlessAnotherWayDecides() {
    Folder one = new Folder();
    Folder two = new Folder().under(one);
    one.under(two);
    assertThat(truthOf(one)).endsWith("it leads back to itself");

    one.under(new Folder("u1"));
    assertThat(truthOf(two)).isEqualTo("true");
  }

  @Test
  void aDenseCycleLeavesTheBudgetForAnotherWay() {
    List<Folder> all = Stream.generate(Folder::new).limit(20).toList();
    all.forEach(folder -> folder.parents.addAll(all));

    assertThat(truthOf(all.get(0))).endsWith("it leads back to itself");
    assertThat(truthOf(new Folder().under(all.get(0), new Folder("u1")))).isEqualTo("true");
  }

  @Test
  void anArgumentIsReadAsOneByTheStatementsToo() {
    PolicyEngine tools =
        load(
            """
            {id: p, statements: [{action: deploy}, {action: deploy, effect: deny, condition: resource.env == 'prod'}]}
            ---
            {id: t, rules: {id: r, action: allow, match: {condition: "permitted('deploy', arguments.job)"}}}
            """);
    Predicate<Object> allows =
        job ->
            tools
                .decide(CALLER, Policies.tool("run").withArguments(Map.of("job", job)))
                .permitted();

    assertThat(allows)
        .accepts(Map.of("env", "test"))
        .rejects(Map.of(), Collections.singletonMap("env", null));
  }

  @Test
  void itCarriesNoTenantPastItsBounds() {
    LoadedPolicies platform =
        load("""
        id: p
        statements:
          - {action: [purge, "doc:read"], condition: "permitted('doc:own', resource)"}
          - {action: mend, condition: "permitted('doc:see', resource)"}
          - {action: sneak, condition: "not permitted('doc:see', resource)"}
          - {action: "doc:see"}
        """)
            .withCeiling(TenantBounds.of(List.of("doc:*"), List.of("mend")));
    String stored =
        "{id: s, tenantId: acme, statements: [{action: 'doc:own'}, {action: 'doc:see', effect: deny}]}";
    PolicyEngine withTenant =
        platform.with(List.of(platform.compile("acme", List.of(new PolicySource("s", stored)))));
    Predicate<String> allows =
        action -> withTenant.decide(CALLER, new Action(action, Map.of())).permitted();

    assertThat(allows).accepts("doc:read", "mend").rejects("purge", "sneak", "doc:see");
  }

  @Test
  void anUndecidedDenyCountsOnlyIfSomethingWouldAllow() {
    Folder open = new Folder("u1");
    Folder closed = new Folder("u2");
    open.sealed = null;
    closed.sealed = null;

    assertThat(truthOf(open)).endsWith("resource.sealed is absent");
    assertThat(truthOf(closed)).isEqualTo("false");
    assertThat(truthOf(List.of(closed))).contains("ask of each item");
  }

  @Test
  void itTakesNoPermitAndServesToolRulesToo() {
    PolicyEngine limited =
        load(
            """
            {id: p, statements: {action: read, condition: {rateLimiter: {permits: 1, per: 1d}}}}
            ---
            {id: t, rules: {id: r, action: allow, match: {condition: "permitted('read', arguments.doc)"}}}
            """);
    ToolCall call = Policies.tool("open").withArguments(Map.of("doc", Map.of()));

    assertThat(limited.decide(CALLER, call).permitted()).isTrue();
    assertThat(limited.decide(CALLER, call).permitted()).isTrue();
    assertThat(limited.decide(CALLER, new Action("read", null)).permitted()).isTrue();
    assertThat(limited.decide(CALLER, call).cause()).endsWith("its rate limit is reached");
  }

  @Test
  void aTenantCannotSpendThePlatformsBudgetThroughIt() {
    LoadedPolicies platform =
        load(FOLDERS + "  - {action: keep, condition: \"resource.parents.any(f, true)\"}")
            .withCeiling(TenantBounds.of(List.of("*"), List.of()));
    String stored =
        "{id: s, tenantId: acme, statements: {action: keep, effect: deny, condition: \"permitted('folder:read', resource) and false\"}}";
    PolicyEngine withTenant =
        platform.with(List.of(platform.compile("acme", List.of(new PolicySource("s", stored)))));
    Folder huge =
        new Folder().under(Stream.generate(Folder::new).limit(100_000).toArray(Folder[]::new));

    assertThat(truthOf(huge)).contains("budget");
    assertThat(withTenant.explain(CALLER, new Action("keep", huge)).steps())
        .filteredOn(step -> step.effect().equals("allow") && step.matched())
        .hasSize(1);
  }

  @Test
  void anActionThatNothingAllowsIsPointedOut() {
    assertThat(
            load(FOLDERS.replace("not permitted('folder:read'", "not permitted('folder:raed'"))
                .policies()
                .warnings())
        .singleElement()
        .asString()
        .contains("no statement allows 'folder:raed'", "did you mean 'folder:read'?");
  }

  @Test
  void whatItWouldReadKeepsReachOpen() {
    assertThat(engine.reach(CALLER, new Action("yes", null))).isEqualTo(Reach.SOMETIMES);
    assertThat(engine.reach(CALLER, new Action("no", null))).isEqualTo(Reach.SOMETIMES);
  }
}
