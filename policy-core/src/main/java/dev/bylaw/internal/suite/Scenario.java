package dev.bylaw.internal.suite;

import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.PolicyEngine;
import dev.bylaw.internal.compile.Sources;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import dev.bylaw.model.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;

/**
 * One document of a suite: cases that run in order against the same policies and limiters.
 *
 * @param sources the scenario's own policies; null if it tests those that the runner is given
 */
public record Scenario(
    String name, Position position, @Nullable Sources sources, List<Case> cases) {
  public static final List<String> KEYS = List.of("name", "policy", "locations", "cases");

  /** Reads every scenario of a suite file. */
  public static List<Scenario> readAll(Resource file, Problems problems) {
    SourceText text = SourceText.read(file);
    List<Node> documents = text.documents();
    if (documents.isEmpty()) {
      throw new InvalidInput(
          new Position(text.name(), 1, 1), "the suite is empty; add a scenario with 'cases'");
    }
    return problems.each(documents, document -> read(document, file, problems));
  }

  private static Scenario read(Node node, Resource file, Problems problems) {
    Fields fields = new Fields(node, "a scenario", KEYS, problems);
    Sources sources = new Sources();
    for (Path path : fields.list("locations", location -> resolve(location, file))) {
      sources.addPath(path);
    }
    Node inline = fields.optional("policy", Function.identity());
    if (inline != null && !(inline instanceof Node.Mapping none && none.entries().isEmpty())) {
      sources.addDocument(inline);
    }
    fields.require("cases");
    CaseReader reader = new CaseReader(problems);
    return new Scenario(
        fields.optional("name", Node::text, "scenario at line " + node.position().line()),
        node.position(),
        fields.has("policy") || fields.has("locations") ? sources : null,
        fields.list("cases", value -> reader.read(value, true)));
  }

  private static Path resolve(Node location, Resource suite) {
    try {
      Path folder = suite.getFile().toPath();
      return location.checked(() -> folder.resolveSibling(location.word()).normalize());
    } catch (IOException e) {
      throw location.error(
          "'locations' are relative to the suite, which is not a file here; use 'policy' instead");
    }
  }

  /**
   * Decides a case, and returns why it fails or else null.
   *
   * @param reached told what each statement, rule and violation makes of the call
   */
  public static @Nullable String check(
      Case test, PolicyEngine engine, BiConsumer<Call, List<Explanation.Step>> reached) {
    List<Explanation.Step> steps = engine.explain(test.principal(), test.call()).steps();
    reached.accept(test.call(), steps);
    Decision decision = engine.decide(test.principal(), test.call());
    List<String> lines = test.expectation().differences(decision);
    if (lines.isEmpty()) {
      return null;
    }
    lines.add(summary(decision));
    steps.forEach(
        step ->
            lines.add(
                "  "
                    + (step.matched() ? "matched " : "missed  ")
                    + step.effect()
                    + " "
                    + step.policyId()
                    + "/"
                    + step.rule()
                    + ": "
                    + step.detail()));
    return String.join("\n", lines);
  }

  /** A decision on one line. */
  public static String summary(Decision decision) {
    String why =
        Stream.of(decision.reason(), decision.cause())
            .filter(Objects::nonNull)
            .collect(Collectors.joining("; "));
    return decision.outcome()
        + (decision.by() == null ? "" : " by " + decision.by())
        + (why.isEmpty() ? "" : " (" + why + ")");
  }
}
