package dev.bylaw.spring.console;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import dev.bylaw.model.ConditionSummary;
import dev.bylaw.model.Policy;
import dev.bylaw.model.PolicySet;
import dev.bylaw.model.ToolPolicy;
import dev.bylaw.spring.inventory.Inventory;
import dev.bylaw.spring.inventory.Probe;
import dev.bylaw.spring.method.DeclaredTools;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.util.StringUtils;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Endpoints, actions and tools against roles. The columns are an anonymous caller, a user of the
 * viewer's tenant without roles, and such a user with each role in turn.
 */
public final class AccessTable extends View {

  private static final int MAX_ROLES = 24;
  private static final String SOMEBODY = "(somebody)";

  private final PolicyEngine engine;
  private final Supplier<Inventory> inventory;
  private final DeclaredTools declared;
  private final Personas personas;

  /** Creates the view. */
  public AccessTable(
      PolicyEngine engine,
      Supplier<Inventory> inventory,
      DeclaredTools declared,
      Personas personas) {
    this.engine = engine;
    this.inventory = inventory;
    this.declared = declared;
    this.personas = personas;
  }

  @Override
  List<Api> calls() {
    Handler table =
        (viewer, form) -> of(viewer, form.text("roles"), form.text("agent"), form.text("channel"));
    return List.of(new Api(HttpMethod.GET, "access", ConsoleGuard.ACCESS, table));
  }

  /** Builds the table. Empty arguments stand for the known roles, and the usual origin of tools. */
  ObjectNode of(PolicyPrincipal viewer, String chosenRoles, String agent, String channel) {
    PolicySet policies = engine.policies();
    Stream<String> named =
        chosenRoles.isEmpty()
            ? knownRoles(policies, viewer).stream().sorted()
            : Stream.of(StringUtils.tokenizeToStringArray(chosenRoles, ","));
    List<String> allRoles = named.map(personas::plain).distinct().toList();
    List<String> roles = allRoles.stream().limit(MAX_ROLES).toList();
    List<PolicyPrincipal> columns = new ArrayList<>();
    columns.add(PolicyPrincipal.anonymous());
    columns.add(somebody(List.of(), viewer));
    roles.forEach(role -> columns.add(somebody(List.of(role), viewer)));

    ObjectNode table = JsonNodeFactory.instance.objectNode();
    roles.forEach(table.putArray("roles")::add);
    table.put("moreRoles", allRoles.size() - roles.size());
    origins(policies, ToolPolicy::agents, "default").forEach(table.putArray("agents")::add);
    origins(policies, ToolPolicy::channels, "http", "mcp", "internal")
        .forEach(table.putArray("channels")::add);

    Inventory offered = inventory.get();
    ArrayNode endpoints = table.putArray("endpoints");
    for (var probed : Probe.of(offered.endpoints().decided(), policies).entrySet()) {
      var route = probed.getKey().route();
      row(endpoints, route.path(), columns, column -> probed.getValue())
          .put("method", route.methodsLabel());
    }
    ArrayNode actions = table.putArray("actions");
    offered.methods().stream()
        .flatMap(method -> Stream.ofNullable(method.action()))
        .distinct()
        .sorted()
        .forEach(name -> row(actions, name, columns, column -> probeOf(name)));
    ArrayNode tools = table.putArray("tools");
    String agentId = agent.isEmpty() ? "default" : agent;
    String channelId = channel.isEmpty() ? "http" : channel;
    for (String tool : offered.tools().names()) {
      Function<PolicyPrincipal, Probe> probe =
          column -> {
            var sender = new ToolCall.Sender(channelId, Objects.toString(column.id(), ""));
            return Probe.of(ToolCall.of(agentId, tool, sender), declared, offered.methods());
          };
      row(tools, tool, columns, probe);
    }
    return table;
  }

  private ObjectNode row(
      ArrayNode rows,
      String name,
      List<PolicyPrincipal> columns,
      Function<PolicyPrincipal, Probe> probe) {
    ObjectNode row = rows.addObject().put("name", name);
    ArrayNode cells = row.putArray("reach");
    for (PolicyPrincipal column : columns) {
      cells.add(probe.apply(column).reach(engine, column).name().toLowerCase(Locale.ROOT));
    }
    return row;
  }

  private static Probe probeOf(String action) {
    return new Probe(List.of(new Action(action, null)), List.of());
  }

  private PolicyPrincipal somebody(List<String> roles, PolicyPrincipal viewer) {
    return personas.of(PolicyPrincipal.builder(SOMEBODY).roles(roles).build(), viewer);
  }

  /** The viewer's own roles, and those of the policies that can apply in the viewer's tenant. */
  private static Set<String> knownRoles(PolicySet policies, PolicyPrincipal viewer) {
    Set<String> roles = new HashSet<>(viewer.roles());
    for (Policy policy : policies.policies()) {
      if (policy.tenantId() == null || policy.tenantId().equals(viewer.tenantId())) {
        roles.addAll(policy.attachedRoles());
        addRoles(policy.condition(), roles);
        policy.statements().forEach(statement -> addRoles(statement.condition(), roles));
      }
    }
    for (ToolPolicy policy : policies.toolPolicies()) {
      policy.rules().forEach(rule -> addRoles(rule.condition(), roles));
      policy.violations().forEach(violation -> addRoles(violation.condition(), roles));
    }
    return roles;
  }

  private static void addRoles(@Nullable ConditionSummary condition, Set<String> roles) {
    if (condition != null) {
      roles.addAll(condition.roles());
    }
  }

  private static Stream<String> origins(
      PolicySet policies, Function<ToolPolicy, Set<String>> named, String... usual) {
    Stream<String> inPolicies = policies.toolPolicies().stream().map(named).flatMap(Set::stream);
    return Stream.concat(Stream.of(usual), inPolicies.sorted()).distinct();
  }
}
