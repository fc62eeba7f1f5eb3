package dev.bylaw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoadException;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.model.Problem;
import java.util.List;

/** Loads policies for tests. */
public final class Policies {
  public static final PolicyPrincipal ANONYMOUS = PolicyPrincipal.anonymous();

  private Policies() {}

  public static PolicyLoader loader(String yaml) {
    return new PolicyLoader().add(new PolicySource("p.yml", yaml));
  }

  public static LoadedPolicies load(String yaml) {
    return loader(yaml).load();
  }

  /** The errors of a load that must fail, as they are printed. */
  public static List<String> errors(PolicyLoader loader) {
    PolicyLoadException e = catchThrowableOfType(PolicyLoadException.class, loader::load);
    assertThat(e).as("the load's exception").isNotNull();
    return e.problems().stream().map(Problem::toString).toList();
  }

  public static List<String> errors(String yaml) {
    return errors(loader(yaml));
  }

  public static ToolCall tool(String name) {
    return ToolCall.of("main", name, new ToolCall.Sender("telegram", "user123"));
  }
}
