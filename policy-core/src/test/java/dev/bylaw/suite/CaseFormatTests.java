package dev.bylaw.suite;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class CaseFormatTests {
  private static final PolicyPrincipal ADA =
      PolicyPrincipal.builder("ada")
          .tenantId("acme")
          .roles("B", "A")
          .authorities(List.of("read"))
          .policies(List.of("p"))
          .build();

  private final CaseReader reader = new CaseReader();

  static Stream<Call> calls() {
    ToolCall tool = ToolCall.of("agent", "exec", new ToolCall.Sender("mcp", "bob"));
    return Stream.of(
        Request.builder("POST", "/a%20b").remoteIp("192.0.2.1").build(),
        new Action("order:refund", null),
        tool,
        tool.withCommand(List.of("ls", "-l"))
            .withRiskLevel(RiskLevel.HIGH)
            .withArguments(Map.of("n", new BigDecimal("1.50"), "to", Map.of("all", true)))
            .withMetadata(Map.of("trace", "7")));
  }

  @ParameterizedTest
  @MethodSource("calls")
  void whatIsWrittenReadsBackAsTheSameCallAndCaller(Call call) {
    for (PolicyPrincipal principal : List.of(ADA, PolicyPrincipal.anonymous())) {
      Case read = reader.call(write(principal, call)).orElseThrow();

      assertThat(reader.errors()).isEmpty();
      assertThat(read.call()).isEqualTo(call);
      assertThat(read.principal()).isEqualTo(principal);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'request':'GET /'                                   | request.header.Team         | true
          'request':'GET /'                                   | request.appId               | true
          'request':'GET /'                                   | request.remoteIp            | false
          'request':'GET /'                                   | principal.attributes.team   | false
          'action':'a','principal':{'id':'u'}                 | principal.attributes.team   | true
          'action':'a','principal':{'id':'u'}                 | principal.id                | false
          'action':'a'                                        | request.method              | true
          'action':'a'                                        | resource                    | true
          'tool':{'command':'app --token ***'}                | command                     | true
          'tool':{'command':'ls'}                             | command                     | false
          'tool':{'arguments':{'a':{'b':'***','c':1}}}        | arguments.a.b               | true
          'tool':{'arguments':{'a':{'b':'***','c':1}}}        | arguments.a.c               | false
          'tool':{'arguments':{'a':'***'}}                    | arguments.a.b               | true
          'tool':{'arguments':{'a':'***'}}                    | arguments.ab                | false
          'tool':{'arguments':{'a.b':'***'}}                  | arguments.a.b               | true
          'tool':{'metadata':{'a':1,'***':'***'}}             | metadata.b                  | true
          'tool':{'metadata':{'a':1,'***':'***'}}             | metadata.a                  | false
          """)
  void onlyAnAuditRecordLacksWhatWasMaskedOrLeftOut(String call, String name, boolean lacks) {
    assertThat(logLine("{'outcome':'allow'," + call + "}").lacks(name)).isEqualTo(lacks);
    assertThat(logLine("{" + call + "}").lacks(name)).isFalse();
  }

  @Test
  void aRecordIsReadWithOrWithoutAVersion() {
    String record = "{'time':'2030-01-01T00:00:00Z','outcome':'deny','action':'a'";

    assertThat(logLine(record + ",'version':'1f+2e'}")).isEqualTo(logLine(record + "}"));
    assertThat(reader.errors()).isEmpty();
  }

  private Case logLine(String singleQuoted) {
    return reader.logLine("log", 1, singleQuoted.replace('\'', '"')).orElseThrow();
  }

  private static String write(PolicyPrincipal principal, Call call) {
    Tree tree = new Tree(JsonMapper.shared().createObjectNode());
    CaseWriter.call(principal, call, tree);
    return tree.node().toString();
  }

  private record Tree(ObjectNode node) implements CaseWriter.Output {
    @Override
    public void put(String key, Object value) {
      if (value != null) {
        node.putPOJO(key, value);
      }
    }

    @Override
    public void putSent(String key, Object value) {
      put(key, value);
    }

    @Override
    public Tree nest(String key) {
      return new Tree(node.putObject(key));
    }
  }
}
