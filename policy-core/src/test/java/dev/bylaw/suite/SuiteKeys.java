package dev.bylaw.suite;

import java.util.List;
import java.util.Map;

/** The keys that a suite's reader knows, by the schema's name for each object. */
public final class SuiteKeys {
  public static final Map<String, List<String>> BY_OBJECT =
      Map.of(
          "scenario",
          Scenario.KEYS,
          "case",
          CaseSyntax.CASE_KEYS,
          "request",
          CaseSyntax.REQUEST_KEYS,
          "tool",
          CaseSyntax.TOOL_KEYS,
          "sender",
          CaseSyntax.SENDER_KEYS,
          "principal",
          CaseSyntax.PRINCIPAL_KEYS);

  private SuiteKeys() {}
}
