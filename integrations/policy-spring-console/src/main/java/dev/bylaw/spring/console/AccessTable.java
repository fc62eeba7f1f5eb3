package dev.bylaw.spring.console;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Reach;
import dev.bylaw.ToolCall;
import dev.bylaw.model.ConditionSummary;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.spring.inventory.Endpoints;
import dev.bylaw.spring.inventory.Inventory;
import dev.bylaw.spring.inventory.Probe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.util.StringUtils;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Endpoints, actions and tools against roles. The columns are an anonymous caller, the users of the
 * viewer's tenant without roles, and those with each role in turn. A cell says "always" or "never"
 * only if that holds for every such user, those whom a policy names included.
 */
public final class AccessTable extends View {

  private static final int MAX_ROLES = 24;
  private static final int MAX_NAMED = 100;
  private static final String SOMEBODY = "(somebody)";

  private final InForce inForce;
  private final PolicyEngine engine;
  private final Application application;

  /**
   * The callers that stand for a column.
   *
   * @param complete false if the policies single out more users than are tried
   */
  private record Column(List<PolicyPrincipal> callers, boolean complete) {

    Reach reach(Function<PolicyPrincipal, Reach> ofOne) {
      Reach first = complete ? ofOne.apply(callers.getFirst()) : Reach.SOMETIMES;
      return first != Reach.SOMETIMES && callers.stream().skip(1).map(ofOne).allMatch(first::equals)
          ? first
          : Reach.SOMETIMES;
    }
  }

  /** Creates the view. */
  public AccessTable(InForce inForce, Application application) {
    this.inForce = inForce;
    this.engine = inForce.engine();
    this.application = application;
  }

  @Override
  List<Api> calls() {
    return List.of(new Api(HttpMethod.GET, "access", ConsoleGuard.ACCESS, this::table));
  }

  /** Empty fields stand for the known roles, and the usual origin of tools. */
  private ObjectNode table(PolicyPrincipal viewer, Form form) {
    List<Policy> policies = inForce.policies(viewer.tenantId());
    Stream<String> named =
        form.text("roles").isEmpty()
            ? knownRoles(policies, viewer).stream().sorted()
            : Stream.of(StringUtils.tokenizeToStringArray(form.text("roles"), ","));
    List<String> allRoles = named.map(application.personas()::plain).distinct().toList();
    List<String> roles = allRoles.stream().limit(MAX_ROLES).toList();
    Prospects prospects = new Prospects(engine);
    Rows rows = new Rows(columns(roles, namedUsers(policies), viewer), prospects);

    ObjectNode table = JsonNodeFactory.instance.objectNode();
    roles.forEach(table.putArray("roles")::add);
    table.put("moreRoles", allRoles.size() - roles.size());
    prospects.agents().forEach(table.putArray("agents")::add);
    prospects.channels().forEach(table.putArray("channels")::add);

    Inventory offered = application.inventory().get();
    addEndpoints(table.putArray("endpoints"), rows, offered.endpoints(), policies);
    ArrayNode actions = table.putArray("actions");
    offered.methods().stream()
        .flatMap(method -> Stream.ofNullable(method.action()))
        .distinct()
        .sorted()
        .forEach(name ->
            rows.add(actions, name, List.of(), it -> engine.reach(it, new Action(name, null))));
    ArrayNode tools = table.putArray("tools");
    String agent = form.text("agent").isEmpty() ? "default" : form.text("agent");
    String channel = form.text("channel").isEmpty() ? "http" : form.text("channel");
    for (String tool : offered.tools().names()) {
      Function<PolicyPrincipal, ToolCall> call =
          it ->
              Probe.outline(
                  Prospects.toolCall(tool, agent, channel, it),
                  application.methods().tools(),
                  offered.methods());
      rows.add(
          tools,
          tool,
          application.checks().ofTool(call.apply(viewer)),
          it -> engine.reach(it, call.apply(it)));
    }
    return table;
  }

  private void addEndpoints(ArrayNode list, Rows rows, Endpoints endpoints, List<Policy> policies) {
    PolicySet visible = new PolicySet("", policies, List.of(), List.of());
    Probe.of(endpoints.decided(), visible)
        .forEach((endpoint, probe) -> {
          Probe requests = new Probe(probe.calls(), List.of());
          boolean whollyDecided = endpoints.included().stream().anyMatch(endpoint::isCoveredBy);
          Reach least = whollyDecided ? Reach.NEVER : Reach.SOMETIMES;
          rows.add(
                  list,
                  endpoint.route().path(),
                  application.checks().of(endpoint),
                  it -> Collections.max(List.of(least, requests.reach(engine, it))))
              .put("method", endpoint.route().methodsLabel());
        });
  }

  private record Rows(List<Column> columns, Prospects prospects) {

    ObjectNode add(
        ArrayNode list, String name, List<Check> checks, Function<PolicyPrincipal, Reach> first) {
      ObjectNode row = list.addObject().put("name", name);
      ArrayNode later = row.putArray("later");
      checks.forEach(check -> Prospects.describe(check, later));
      ArrayNode cells = row.putArray("reach");
      for (Column column : columns) {
        Reach reach =
            column.reach(it ->
                prospects.after(first.apply(it), checks, check -> prospects.at(check, it, null)));
        cells.add(Prospects.label(reach));
      }
      return row;
    }
  }

  private List<Column> columns(List<String> roles, List<String> named, PolicyPrincipal viewer) {
    List<String> ids = Stream.concat(Stream.of(SOMEBODY), named.stream().limit(MAX_NAMED)).toList();
    List<Column> columns =
        new ArrayList<>(List.of(new Column(List.of(PolicyPrincipal.anonymous()), true)));
    Stream.concat(Stream.of(List.<String>of()), roles.stream().map(List::of))
        .map(held ->
            ids.stream().map(id -> application.personas().anyone(id, held, viewer)).toList())
        .forEach(callers -> columns.add(new Column(callers, named.size() <= MAX_NAMED)));
    return columns;
  }

  /** Of the users whom just the same policies and rules list, one stands for all. */
  private List<String> namedUsers(List<Policy> policies) {
    List<Set<String>> lists = new ArrayList<>();
    policies.forEach(policy -> lists.add(policy.attachedPrincipals()));
    toolRules().forEach(rule -> lists.add(rule.senderIds()));
    Map<String, List<Integer>> listsByUser = new HashMap<>();
    for (int i = 0; i < lists.size(); i++) {
      for (String user : lists.get(i)) {
        listsByUser.computeIfAbsent(user, _ -> new ArrayList<>()).add(i);
      }
    }
    Map<List<Integer>, String> oneOfEach = new HashMap<>();
    listsByUser.forEach((user, in) -> oneOfEach.putIfAbsent(in, user));
    return List.copyOf(oneOfEach.values());
  }

  /** The viewer's own roles, and those of the policies that can apply in the viewer's tenant. */
  private Set<String> knownRoles(List<Policy> policies, PolicyPrincipal viewer) {
    Set<String> roles = new HashSet<>(viewer.roles());
    for (Policy policy : policies) {
      roles.addAll(policy.attachedRoles());
      addRoles(policy.condition(), roles);
      policy.statements().forEach(statement -> addRoles(statement.condition(), roles));
    }
    toolRules().forEach(rule -> addRoles(rule.condition(), roles));
    for (ToolPolicy policy : engine.policies().toolPolicies()) {
      policy.violations().forEach(violation -> addRoles(violation.condition(), roles));
    }
    return roles;
  }

  private Stream<ToolPolicy.Rule> toolRules() {
    return engine.policies().toolPolicies().stream()
        .flatMap(it -> Stream.concat(it.rules().stream(), it.limits().stream()));
  }

  private static void addRoles(@Nullable ConditionSummary condition, Set<String> roles) {
    if (condition != null) {
      roles.addAll(condition.roles());
    }
  }
}
