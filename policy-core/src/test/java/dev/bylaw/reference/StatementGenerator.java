package dev.bylaw.reference;

import static dev.bylaw.reference.ConditionGenerator.ROLES;
import static dev.bylaw.reference.ConditionGenerator.TENANTS;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.reference.ConditionGenerator.Scope;
import dev.bylaw.reference.StatementModel.Policy;
import dev.bylaw.reference.StatementModel.Statement;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Generates policies of statements, requests and named actions. */
final class StatementGenerator implements Generator {
  private static final List<String> METHODS = List.of("GET", "HEAD", "POST", "DELETE");

  private final Dice dice;
  private final ConditionGenerator conditions;
  private final List<Policy> policies;
  private int ids;

  StatementGenerator(Dice dice, ConditionGenerator conditions) {
    this.dice = dice;
    this.conditions = conditions;
    this.policies = dice.list(1, 6, this::policy);
  }

  @Override
  public StatementModel model() {
    return new StatementModel(policies);
  }

  @Override
  public Model withAnotherDeny() {
    List<Policy> changed = new ArrayList<>(policies);
    int index = dice.between(0, policies.size() - 1);
    List<Statement> statements = new ArrayList<>(policies.get(index).statements());
    statements.add(dice.between(0, statements.size()), statement(true));
    changed.set(index, policies.get(index).with(statements));
    return new StatementModel(changed);
  }

  private Policy policy() {
    String type = dice.pick("global", "global", "global", "system", "custom");
    boolean global = type.equals("global");
    return new Policy(
        "p" + ids++,
        type,
        type.equals("custom")
            ? dice.pick("acme", "globex")
            : dice.maybe(3, () -> dice.pickFrom(TENANTS)),
        global ? List.of() : dice.maybeSome(2, ROLES),
        global ? List.of() : principals(),
        dice.maybe(3, () -> conditions.perhapsLimited(4, Scope.REQUEST)),
        dice.oneIn(6) ? crowd() : dice.list(0, 7, () -> statement(dice.oneIn(4))));
  }

  /** Many statements on one action, which the engine indexes by their conditions. */
  private List<Statement> crowd() {
    boolean named = dice.oneIn(2);
    Scope scope = named ? Scope.ACTION : Scope.REQUEST;
    List<Target> action = List.of(named ? named() : new Target.Http(List.of(), "/**", true));
    return dice.list(
        4,
        24,
        () -> {
          boolean deny = dice.oneIn(8);
          Condition filed = conditions.filed(scope);
          Condition condition =
              !deny && dice.oneIn(8)
                  ? new Condition.Junction(
                      "and", dice.shuffled(List.of(filed, conditions.perhapsLimited(1, scope))))
                  : filed;
          return new Statement("s" + ids++, deny, action, List.of(), condition);
        });
  }

  /** The engine indexes a policy with many holders in another way. */
  private List<String> principals() {
    return dice.oneIn(4) ? List.of("a", "c", "d", "e", "f") : dice.maybeSome(2, List.of("a", "b"));
  }

  private Statement statement(boolean deny) {
    List<Target> action;
    Scope scope = Scope.REQUEST;
    List<Target> except = dice.oneIn(4) ? dice.list(1, 2, this::http) : List.of();
    switch (dice.between(0, 9)) {
      case 0 -> action = List.of(new Target.Named("*"));
      case 1 -> action = List.of(http(), http(), named());
      case 2, 3 -> {
        action = dice.list(1, 2, this::named);
        except = dice.oneIn(5) ? List.of(named()) : List.of();
        scope = Scope.ACTION;
      }
      default -> {
        Target.Http http = http();
        action = List.of(http);
        if (http.pattern().contains("{id")) {
          scope =
              new Scope(
                  List.of("request.path.var.id", "principal.id"), scope.amounts(), scope.kind());
        }
      }
    }
    Condition condition = deny ? conditions.condition(scope) : conditions.perhapsLimited(4, scope);
    return new Statement(
        dice.maybe(2, () -> "s" + ids++), deny, action, except, dice.oneIn(3) ? null : condition);
  }

  private Target named() {
    return new Target.Named(dice.pick("order:read", "order:pay", "order:*", "*:read", "doc:read"));
  }

  private Target.Http http() {
    List<String> segments = new ArrayList<>(dice.list(0, 2, this::patternSegment));
    if (dice.oneIn(3)) {
      segments.add(dice.between(0, segments.size()), dice.pick("{id}", "{id:[ab]+}", "a{id}"));
    }
    if (dice.oneIn(2)) {
      segments.add(dice.pick("**", "**", "**", "{*rest}", ""));
    }
    return new Target.Http(
        dice.maybeSome(3, METHODS), "/" + String.join("/", segments), !dice.oneIn(8));
  }

  private String patternSegment() {
    return dice.oneIn(4)
        ? dice.pick("#{principal.id}", "#{principal.attributes.text}", "a#{principal.id}")
        : dice.pick("a", "a", "a", "b", "b", "*", "*", "a*", "é");
  }

  @Override
  public PolicyPrincipal principal() {
    return conditions.principal(policies.stream().map(Policy::id).toList());
  }

  @Override
  public Call call() {
    if (dice.oneIn(4)) {
      String name = dice.pick("order:read", "order:pay", "order:line:read", "doc:read", "doc:edit");
      return action(name, dice.oneIn(2));
    }
    String path = "/" + String.join("/", dice.list(0, 3, this::pathSegment));
    return request(dice.pickFrom(METHODS), dice.oneIn(6) && path.length() > 1 ? path + "/" : path);
  }

  @Override
  public Call sameKind(Call call) {
    if (call instanceof Action action) {
      return action(action.name(), action.request() != null);
    }
    return request(((Request) call).method(), ((Request) call).path());
  }

  private String pathSegment() {
    if (dice.oneIn(40)) {
      return dice.pick("", ".", "..", "%2e%2E", "..;x", "%", "%zz");
    }
    return dice.oneIn(3)
        ? dice.pick(
            "%61", "a;v=1", "A", "aa", "ab", "%C3%A9", "%C3%89", "*", "%7Bid%7D", "a%2Fb", "5")
        : dice.pick("a", "a", "b");
  }

  private Action action(String name, boolean inRequest) {
    Object resource = dice.oneIn(10) ? null : conditions.fields();
    return new Action(name, resource, inRequest ? request("POST", "/a") : null);
  }

  private Request request(String method, String path) {
    List<String> query =
        values().stream().map(it -> "q=" + URLEncoder.encode(it, StandardCharsets.UTF_8)).toList();
    Request.Builder request = Request.builder(method, path + "?" + String.join("&", query));
    values().forEach(value -> request.header("x-team", value));
    if (!dice.oneIn(4)) {
      request.remoteIp(dice.pick("192.0.2.9", "192.0.20.9", "2001:db8::1"));
    }
    return request.build();
  }

  private List<String> values() {
    return dice.list(0, dice.oneIn(4) ? 2 : 1, conditions::text);
  }
}
