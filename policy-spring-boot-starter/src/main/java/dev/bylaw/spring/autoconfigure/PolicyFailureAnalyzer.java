package dev.bylaw.spring.autoconfigure;

import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.spring.enforce.PolicySetupException;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.Ordered;
import org.springframework.util.StringUtils;

/** Turns a start that failed over the policies into a description and an instruction. */
final class PolicyFailureAnalyzer extends AbstractFailureAnalyzer<Throwable> implements Ordered {

  @Override
  protected @Nullable FailureAnalysis analyze(Throwable failure, Throwable cause) {
    PolicyLoadException load = findCause(failure, PolicyLoadException.class);
    if (load != null) {
      String problems = StringUtils.collectionToDelimitedString(load.problems(), "\n", "    ", "");
      return new FailureAnalysis(
          "The policies could not be loaded:\n\n" + problems,
          "Correct the policies at the places listed. None of them is used until all are right.",
          load);
    }
    PolicySetupException setup = findCause(failure, PolicySetupException.class);
    return setup != null ? new FailureAnalysis(setup.problem(), setup.remedy(), setup) : null;
  }

  /** Ahead of Boot's analyzers, which would describe the bean that failed instead of the cause. */
  @Override
  public int getOrder() {
    return 0;
  }
}
