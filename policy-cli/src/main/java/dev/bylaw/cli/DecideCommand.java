package dev.bylaw.cli;

import static java.util.function.UnaryOperator.identity;

import dev.bylaw.Decision;
import dev.bylaw.Explanation;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.suite.Case;
import dev.bylaw.suite.CaseClock;
import dev.bylaw.suite.CaseReader;
import dev.bylaw.suite.CaseWriter;
import java.io.InputStream;
import java.io.PrintWriter;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;

@Command(
    name = "decide",
    description = "Reads one call a line as JSON, and prints one decision a line.")
final class DecideCommand extends PolicyCommand {
  private static final String INPUT = "stdin";

  private final InputStream in;
  private final PrintWriter out;
  private final PrintWriter err;
  private final CaseClock clock = new CaseClock(InstantSource.system());

  @Parameters(
      arity = "1..*",
      paramLabel = "PATH",
      description = "Policy files, folders of them, classpath: locations, or an application.yml.")
  private List<String> paths = List.of();

  @Option(names = "--explain", description = "Show what matched, what did not, and why.")
  private boolean explain;

  private int status = Bylaw.OK;

  DecideCommand(InputStream in, PrintWriter out, PrintWriter err) {
    super(err);
    this.in = in;
    this.out = out;
    this.err = err;
  }

  @Override
  int run(Application application) {

    PolicyEngine engine = application.load(paths, clock);
    JsonMapper json = JsonMapper.shared();
    ObjIntConsumer<String> reply =
        (line, number) -> out.println(json.writeValueAsString(answer(engine, line, number)));
    Lines.each(in, INPUT, out, reply);
    return status;
  }

  /** A line that cannot be read is denied, so that answers and calls stay in step. */
  private Map<String, @Nullable Object> answer(PolicyEngine engine, String line, int number) {
    CaseReader reader = new CaseReader();
    Case call = reader.line(INPUT, number, line).orElse(null);
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    if (call == null || !reader.errors().isEmpty()) {
      status = Bylaw.FINDINGS;
      reader.errors().forEach(err::println);
      json.put("outcome", Outcome.DENY.toString());
      json.put("error", reader.errors().get(0).toString());
      return json;
    }
    clock.moveTo(call);
    List<Explanation.Step> steps =
        explain ? engine.explain(call.principal(), call.call()).steps() : List.of();
    Decision decision = call.play(engine);
    json.putAll(CaseWriter.decision(decision, identity()));
    if (decision.verifyContext() != null) {
      json.put("source", decision.verifyContext().source().name());
      json.put("result", decision.verifyContext().result().name());
    }
    if (decision.retryAfter() != null) {
      json.put("retryAfter", decision.retryAfter().toString());
    }
    if (explain) {
      json.put("explanation", steps.stream().map(it -> CaseWriter.step(it, identity())).toList());
    }
    return json;
  }
}
