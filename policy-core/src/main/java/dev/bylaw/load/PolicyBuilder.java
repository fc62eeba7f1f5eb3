package dev.bylaw.load;

import dev.bylaw.internal.syntax.Node;
import dev.bylaw.model.Policy;
import dev.bylaw.model.Position;
import dev.bylaw.model.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A policy of statements, written in Java. It is checked when it is loaded, exactly as a file is.
 *
 * <pre>{@code
 * policy("api")
 *     .add(allow("GET /orders/**").when("hasRole('CLERK')"))
 *     .add(deny("/orders/export").named("no-export"))
 * }</pre>
 */
public final class PolicyBuilder {
  private final Map<String, Object> keys = new LinkedHashMap<>();
  private final Map<String, Object> attachTo = new LinkedHashMap<>();
  private final Map<String, Object> definitions = new LinkedHashMap<>();
  private final List<Object> statements = new ArrayList<>();

  private PolicyBuilder(String id) {
    keys.put("id", id);
    keys.put("statements", statements);
  }

  /** Starts a global policy. */
  public static PolicyBuilder policy(String id) {
    return new PolicyBuilder(id);
  }

  /** Starts an allow of actions such as {@code GET /orders/**} or {@code order:refund}. */
  public static StatementBuilder allow(String... actions) {
    return new StatementBuilder(Statement.Effect.ALLOW, actions);
  }

  /** Starts a deny. */
  public static StatementBuilder deny(String... actions) {
    return new StatementBuilder(Statement.Effect.DENY, actions);
  }

  /** Sets whom the policy applies to. */
  public PolicyBuilder type(Policy.Type type) {
    return set("type", type);
  }

  /** Limits the policy to one tenant. */
  public PolicyBuilder tenantId(String tenantId) {
    return set("tenantId", tenantId);
  }

  /** Attaches a system or custom policy to all who have one of the roles. */
  public PolicyBuilder attachToRoles(String... roles) {
    attachTo.put("roles", List.of(roles));
    return set("attachTo", attachTo);
  }

  /** Attaches a system or custom policy to principals by id. */
  public PolicyBuilder attachToPrincipals(String... ids) {
    attachTo.put("principals", List.of(ids));
    return set("attachTo", attachTo);
  }

  /** Sets the policy's own condition to an expression. */
  public PolicyBuilder when(String expression) {
    return set("condition", expression);
  }

  /** Sets it to a structured condition, such as {@code Map.of("rateLimiter", Map.of(...))}. */
  public PolicyBuilder when(Map<String, ?> condition) {
    return set("condition", condition);
  }

  /** Names an expression, for the policy's conditions to use. */
  public PolicyBuilder define(String name, String expression) {
    definitions.put(name, expression);
    return set("definitions", definitions);
  }

  /** Adds a statement. */
  public PolicyBuilder add(StatementBuilder statement) {
    statements.add(new LinkedHashMap<>(statement.keys));
    return this;
  }

  private PolicyBuilder set(String key, Object value) {
    keys.put(key, value);
    return this;
  }

  Node toNode() {
    return Node.of(keys, new Position("policy '" + keys.get("id") + "'", 0, 0));
  }

  /** One statement. */
  public static final class StatementBuilder {
    private final Map<String, Object> keys = new LinkedHashMap<>();

    private StatementBuilder(Statement.Effect effect, String... actions) {
      keys.put("effect", effect);
      keys.put("action", List.of(actions));
    }

    /** Sets the name that decisions show. */
    public StatementBuilder named(String name) {
      return set("name", name);
    }

    /** Sets actions that the statement does not cover. */
    public StatementBuilder except(String... actions) {
      return set("except", List.of(actions));
    }

    /** Sets the condition to an expression. */
    public StatementBuilder when(String expression) {
      return set("condition", expression);
    }

    /** Sets it to a structured condition. */
    public StatementBuilder when(Map<String, ?> condition) {
      return set("condition", condition);
    }

    /** Sets what a deny tells the caller. */
    public StatementBuilder message(String message) {
      return set("message", message);
    }

    /** Sets the HTTP status with which a deny answers, which can only be 404. */
    public StatementBuilder status(int status) {
      return set("status", status);
    }

    private StatementBuilder set(String key, Object value) {
      keys.put(key, value);
      return this;
    }
  }
}
