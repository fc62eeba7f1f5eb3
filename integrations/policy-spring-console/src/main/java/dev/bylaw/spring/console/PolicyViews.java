package dev.bylaw.spring.console;

import dev.bylaw.PolicyPrincipal;
import dev.bylaw.model.ConditionSummary;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Position;
import dev.bylaw.model.Statement;
import dev.bylaw.model.ToolPolicy;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The policies that can apply in the viewer's tenant. It shows only what keeps its placeholders as
 * they were written, so whom a policy is attached to is counted, and messages are left out.
 */
public final class PolicyViews extends View {

  private static final Pattern IDENTITY =
      Pattern.compile("(?i).*tenant.*|principal\\.id|sender\\.senderId");
  private static final Pattern CONSTANT = Pattern.compile("['\"{\\[\\d]");

  private final InForce inForce;
  private final ConsoleGuard guard;
  private final boolean editable;

  /** Takes whether there is an {@link Editor}. */
  public PolicyViews(InForce inForce, ConsoleGuard guard, boolean editable) {
    this.inForce = inForce;
    this.guard = guard;
    this.editable = editable;
  }

  @Override
  List<Api> calls() {
    return List.of(
        new Api(HttpMethod.GET, "policies", ConsoleGuard.POLICIES, (viewer, _) -> list(viewer)));
  }

  private ObjectNode list(PolicyPrincipal viewer) {
    ObjectNode view = JsonNodeFactory.instance.objectNode();
    String tenant = viewer.tenantId();
    view.put(
        "mayEdit",
        editable
            && !tenant.equals(PolicyPrincipal.PLATFORM_TENANT)
            && guard.offers(ConsoleGuard.EDIT));
    boolean seesAll = inForce.isAllVisibleTo(viewer);
    ArrayNode stored = view.putArray("stored");
    inForce.stored(tenant).forEach(it -> add(stored.addObject(), it, true));
    ArrayNode configured = view.putArray("configured");
    inForce
        .configured(tenant)
        .forEach(it -> add(configured.addObject(), it, seesAll || it.tenantId() != null));
    ArrayNode tools = view.putArray("tools");
    inForce.engine().policies().toolPolicies().forEach(it -> add(tools.addObject(), it, seesAll));
    return view;
  }

  private static void add(ObjectNode view, Policy policy, boolean whole) {
    view.put("id", policy.id())
        .put("position", InForce.place(policy.position()))
        .put("shared", policy.tenantId() == null)
        .put("held", policy.type() != Policy.Type.GLOBAL)
        .put("roles", policy.attachedRoles().size())
        .put("users", policy.attachedPrincipals().size());
    addCondition(view, policy.condition(), whole);
    ArrayNode rules = view.putArray("rules");
    for (Statement it : policy.statements()) {
      ObjectNode rule = rule(rules, it.name(), it.effect(), it.position());
      it.actions().stream().map(Object::toString).forEach(rule.putArray("actions")::add);
      it.except().stream().map(Object::toString).forEach(rule.putArray("except")::add);
      addCondition(rule, it.condition(), whole);
    }
  }

  private static void add(ObjectNode view, ToolPolicy policy, boolean whole) {
    view.put("id", policy.id())
        .put("position", InForce.place(policy.position()))
        .put("shared", true)
        .put("agents", policy.agents().size())
        .put("channels", policy.channels().size())
        .put("otherwise", label(policy.defaultAction()));
    ArrayNode rules = view.putArray("rules");
    for (ToolPolicy.Rule it :
        Stream.concat(policy.rules().stream(), policy.limits().stream()).toList()) {
      ObjectNode rule =
          rule(rules, it.id(), it.action(), it.position())
              .put("limit", policy.limits().contains(it));
      if (whole || !mayNameSomebody(it)) {
        rule.put("match", it.match());
      } else {
        rule.put("withheld", true);
      }
    }
    policy
        .violations()
        .forEach(it ->
            addCondition(
                rule(rules, it.id(), it.severity(), it.position()), it.condition(), whole));
  }

  private static ObjectNode rule(ArrayNode rules, String name, Enum<?> effect, Position position) {
    return rules
        .addObject()
        .put("name", name)
        .put("effect", label(effect))
        .put("position", InForce.place(position));
  }

  private static void addCondition(
      ObjectNode view, @Nullable ConditionSummary condition, boolean whole) {
    if (!whole && mayNameSomebody(condition)) {
      view.put("withheld", true);
    } else if (condition != null) {
      view.put("condition", condition.text());
    }
  }

  private static boolean mayNameSomebody(ToolPolicy.Rule rule) {
    return !rule.senderIds().isEmpty() || mayNameSomebody(rule.condition());
  }

  /** Whether it reads a tenant's or user's id, and holds a constant other than a role. */
  static boolean mayNameSomebody(@Nullable ConditionSummary condition) {
    if (condition == null) {
      return false;
    }
    String text = condition.text();
    for (String role : condition.roles()) {
      text = text.replace("'" + role + "'", "");
    }
    boolean readsId =
        text.contains("Tenant") || condition.names().stream().anyMatch(IDENTITY.asMatchPredicate());
    return readsId && CONSTANT.matcher(text).find();
  }

  private static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
