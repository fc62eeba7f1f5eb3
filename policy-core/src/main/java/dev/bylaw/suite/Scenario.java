package dev.bylaw.suite;

import dev.bylaw.internal.compile.Locations;
import dev.bylaw.internal.compile.Sources;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import dev.bylaw.internal.syntax.SourceText;
import dev.bylaw.load.spi.LocationSetting;
import dev.bylaw.model.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/**
 * One document of a suite: cases that run in order against the same policies and limiters.
 *
 * @param sources the scenario's own policies; null if it tests those that the runner is given
 */
record Scenario(
    String name, Position position, @Nullable Sources sources, List<Expectation> cases) {
  static final List<String> KEYS = List.of("name", "policy", "locations", "cases");

  /** Reads those scenarios of a suite file that can be read. */
  static List<Scenario> readAll(Resource file, Problems problems) {
    List<Node> documents =
        Objects.requireNonNullElse(problems.attempt(() -> documents(file)), List.of());
    return problems.each(documents, document -> read(document, file, problems));
  }

  /** Runs the cases in order, through a check that returns why one fails, or else null. */
  List<CaseResult> results(Function<Expectation, @Nullable String> check) {
    List<CaseResult> results = new ArrayList<>();
    for (Expectation test : cases) {
      Case subject = test.subject();
      results.add(new CaseResult(name, subject.name(), subject.position(), check.apply(test)));
    }
    return results;
  }

  private static List<Node> documents(Resource file) {
    SourceText text = SourceText.read(file);
    List<Node> documents = text.documents(SourceText.Limit.FILE);
    if (documents.isEmpty()) {
      throw new InvalidInput(
          new Position(text.name(), 1, 1), "the suite is empty; add a scenario with 'cases'");
    }
    return documents;
  }

  private static Scenario read(Node node, Resource file, Problems problems) {
    Fields fields = new Fields(node, "a scenario", KEYS, problems);
    Sources sources = new Sources();
    fields
        .list("locations", location -> resolve(location, file))
        .forEach(adder -> adder.accept(sources));
    Node inline = fields.optional("policy", Function.identity());
    if (inline != null && !(inline instanceof Node.Mapping none && none.entries().isEmpty())) {
      sources.addDocument(inline);
    }
    fields.require("cases");

    return new Scenario(
        fields.optional("name", Node::text, "scenario at line " + node.position().line()),
        node.position(),
        fields.has("policy") || fields.has("locations") ? sources : null,
        fields.list("cases", new CaseSyntax(problems)::readTest));
  }

  private static Consumer<Sources> resolve(Node location, Resource suite) {
    if (location.word().matches("classpath\\*?:.*")) {
      LocationSetting setting =
          new LocationSetting(
              "'locations'",
              null,
              List.of(location.word()),
              new PathMatchingResourcePatternResolver(),
              List.of());
      return sources -> sources.addLocations(new Locations(setting));
    }
    try {
      Path folder = suite.getFile().toPath();
      Path path = location.checked(() -> folder.resolveSibling(location.word()).normalize());
      return sources -> sources.addPath(path);
    } catch (IOException e) {
      throw location.error(
          "'locations' are relative to the suite, which is not a file here; use 'policy' or a classpath: location instead");
    }
  }
}
