package dev.bylaw.benchmarks;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.ToolCall;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Rules on four actions, or on one tool, that differ only in their conditions. */
public enum ConditionWorkload {
  /** Three equalities and a comparison, on a map. */
  ATTRIBUTES {
    @Override
    Rule rule(Facts f, int n) {
      return new Rule(
          false,
          "resource.department == '%s' and resource.kind == '%s' and principal.attributes.job == '%s' and resource.level <= principal.attributes.clearance"
              .formatted(f.department, f.kind, f.job),
          it ->
              it.department.equals(f.department)
                  && it.kind.equals(f.kind)
                  && it.job.equals(f.job)
                  && it.level <= it.clearance);
    }

    @Override
    Object resource(Facts f) {
      return Map.<String, Object>of("department", f.department, "kind", f.kind, "level", f.level);
    }
  },
  /** The same on a record. */
  ATTRIBUTES_OF_A_RECORD {
    @Override
    Rule rule(Facts f, int n) {
      return ATTRIBUTES.rule(f, n);
    }
  },
  /** A role and a list of kinds, with the comparison first. Every tenth statement is a deny. */
  ROLES_AND_DENIES {
    @Override
    Rule rule(Facts f, int n) {
      return new Rule(
          n % 10 == 9,
          "resource.level < 8 and {'%s', 'draft'}.contains(resource.kind) and hasRole('%s')"
              .formatted(f.kind, f.role),
          it -> it.level < 8 && it.kind.equals(f.kind) && it.role.equals(f.role));
    }
  },
  /** A numeric id of a nested object, and a group from a claim or else one user. */
  IDS_AND_GROUPS {
    @Override
    Rule rule(Facts f, int n) {
      return new Rule(
          false,
          "%d == resource.project.id and (principal.attributes.groups.contains('%s') or principal.id == 'owner%d')"
              .formatted(f.project.id, f.department, n),
          it -> it.project.equals(f.project) && it.department.equals(f.department));
    }
  },
  /** The structured spelling, with a list of jobs, and a department in any letter case. */
  STRUCTURED {
    @Override
    Rule rule(Facts f, int n) {
      return new Rule(
          false,
          "{bool: {and: [{in: {part: principal.attributes.job, value: [%s, admin]}}, {eq: {part: resource.department, value: %s, ignoreCase: true}}, {inTenant: {value: default}}]}}"
              .formatted(f.job, f.department.toUpperCase(Locale.ROOT)),
          it -> it.job.equals(f.job) && it.department.equals(f.department));
    }
  },
  /** Rules of one tool, on its arguments. Every tenth is a deny. */
  TOOL_ARGUMENTS {
    @Override
    Rule rule(Facts f, int n) {
      return new Rule(
          n % 10 == 9,
          "arguments.level < 8 and arguments.department == '%s' and principal.attributes.job == '%s' and arguments.kind == '%s'"
              .formatted(f.department, f.job, f.kind),
          it ->
              it.level < 8
                  && it.department.equals(f.department)
                  && it.job.equals(f.job)
                  && it.kind.equals(f.kind));
    }

    @Override
    String policy(List<Rule> rules, List<Facts> facts) {
      return IntStream.range(0, rules.size())
          .mapToObj(i ->
              "- {id: r%d, action: %s, match: {toolName: file, condition: \"%s\"}}\n"
                  .formatted(i, rules.get(i).effect(), rules.get(i).condition))
          .collect(Collectors.joining("", "id: p\nrules:\n", ""));
    }

    @Override
    Call call(Facts f) {
      return ToolCall.of("agent", "file", new ToolCall.Sender("chat", "u"))
          .withArguments(
              Map.<String, Object>of("department", f.department, "kind", f.kind, "level", f.level));
    }
  };

  private static final List<String> ACTIONS =
      List.of("doc:read", "doc:edit", "doc:share", "doc:delete");

  /** A resource's project. */
  public record Project(long id) {}

  /** A resource. */
  public record Doc(String department, String kind, int level, Project project) {}

  /** All that a rule could ask of a call. */
  record Facts(
      String action,
      String department,
      String kind,
      String job,
      String role,
      Project project,
      int level,
      int clearance) {
    static Facts any(Random random, String action) {
      return new Facts(
          action,
          "d" + random.nextInt(100),
          "k" + random.nextInt(10),
          "j" + random.nextInt(20),
          "R" + random.nextInt(1_000),
          new Project(random.nextInt(5_000)),
          random.nextInt(10),
          5 + random.nextInt(8));
    }

    /** With texts of its own, as a call has whose values were just read. */
    Facts copy() {
      UnaryOperator<String> own = text -> String.valueOf(text.toCharArray());
      return new Facts(
          action,
          own.apply(department),
          own.apply(kind),
          own.apply(job),
          own.apply(role),
          new Project(project.id),
          level,
          clearance);
    }
  }

  /** A condition, and the same in Java, from which the right answers come. */
  record Rule(boolean denies, String condition, Predicate<Facts> holds) {
    String written() {
      return condition.startsWith("{") ? condition : '"' + condition + '"';
    }

    String effect() {
      return denies ? "deny" : "allow";
    }
  }

  /** A policy, and calls with their answers. */
  @SuppressWarnings("ArrayRecordComponent")
  record Prepared(String policy, PolicyPrincipal[] principals, Call[] calls, boolean[] allowed) {}

  abstract Rule rule(Facts facts, int number);

  Object resource(Facts f) {
    return new Doc(f.department, f.kind, f.level, f.project);
  }

  Call call(Facts f) {
    return new Action(f.action, resource(f));
  }

  String policy(List<Rule> rules, List<Facts> facts) {
    return IntStream.range(0, rules.size())
        .mapToObj(i ->
            "- {action: '%s', effect: %s, condition: %s}\n"
                .formatted(facts.get(i).action, rules.get(i).effect(), rules.get(i).written()))
        .collect(Collectors.joining("", "id: p\nstatements:\n", ""));
  }

  /** Seven calls in ten are made for one of the rules, which are equally likely. */
  Prepared prepare(int size) {
    Random random = new Random(size);
    IntFunction<String> action = i -> this == TOOL_ARGUMENTS ? "" : ACTIONS.get(i % ACTIONS.size());
    List<Facts> facts =
        IntStream.range(0, size).mapToObj(i -> Facts.any(random, action.apply(i))).toList();
    List<Rule> rules = IntStream.range(0, size).mapToObj(i -> rule(facts.get(i), i)).toList();
    Prepared prepared =
        new Prepared(
            policy(rules, facts),
            new PolicyPrincipal[Timed.INPUTS],
            new Call[Timed.INPUTS],
            new boolean[Timed.INPUTS]);
    for (int i = 0; i < Timed.INPUTS; i++) {
      Facts call =
          random.nextInt(10) < 7
              ? facts.get(random.nextInt(size)).copy()
              : Facts.any(random, action.apply(i));
      prepared.principals[i] =
          PolicyPrincipal.builder("u")
              .roles(call.role, "STAFF")
              .attributes(
                  Map.<String, Object>of(
                      "job",
                      call.job,
                      "clearance",
                      call.clearance,
                      "groups",
                      List.of("all", call.department)))
              .build();
      prepared.calls[i] = call(call);
      List<Rule> met =
          IntStream.range(0, size)
              .filter(n -> facts.get(n).action.equals(call.action) && rules.get(n).holds.test(call))
              .mapToObj(rules::get)
              .toList();
      prepared.allowed[i] = !met.isEmpty() && met.stream().noneMatch(Rule::denies);
    }
    return prepared;
  }
}
