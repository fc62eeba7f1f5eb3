package dev.bylaw.spring.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.RiskLevel;
import dev.bylaw.ToolCall;
import dev.bylaw.ToolCall.Sender;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.util.LinkedMultiValueMap;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.DecimalNode;

class CallIdentityTests {
  private static final PolicyPrincipal SUPPORT = PolicyPrincipal.builder("support").build();
  private static final ToolCall CALL = ToolCall.of("agent", "pay", new Sender("http", "support"));

  record Deposit(int amount) {}

  record Withdrawal(int amount) {}

  @SuppressWarnings({"unused", "serial"})
  static final class Basket extends ArrayList<String> {
    private String payer;
  }

  @SuppressWarnings("unused") // Read by reflection.
  static final class Account {
    private final String iban;
    @JsonIgnore private final String pinHash;
    private final String token = "secret";

    Account(String iban, String pinHash) {
      this.iban = iban;
      this.pinHash = pinHash;
    }

    @JsonIgnore
    public String getToken() {
      return token;
    }
  }

  @Test
  void valuesThatJsonOrUtf8WouldConfuseAreDifferentCalls() {
    UUID id = UUID.randomUUID();
    Stream<Object> values =
        Stream.of(
            null,
            "null",
            "",
            true,
            "true",
            1,
            "1",
            '1',
            1.0,
            1.0f,
            new BigDecimal("1.0"),
            new BigDecimal("1.00"),
            DecimalNode.valueOf(new BigDecimal("0.1")),
            DecimalNode.valueOf(new BigDecimal("0.10000000000000000001")),
            9007199254740992L,
            9007199254740993L,
            Double.NaN,
            "NaN",
            "?",
            "\ud800",
            "\ud801",
            new byte[] {1},
            "AQ==",
            id,
            id.toString(),
            RiskLevel.LOW,
            "LOW",
            Path.of("a"),
            "a",
            Optional.of("a"),
            Optional.empty(),
            LocalDate.EPOCH,
            Date.from(Instant.ofEpochMilli(1)),
            Date.from(Instant.ofEpochMilli(2)),
            List.of("a"),
            Set.of("a"),
            List.of("a", "b"),
            List.of("b", "a"),
            List.of("ab"),
            List.of("a'1:b"),
            List.of(List.of("a"), "b"),
            new int[] {1, 2},
            Map.of(1, "a"),
            Map.of("1", "a"),
            Map.of(),
            List.of(),
            new Deposit(5),
            new Withdrawal(5),
            Map.of("@type", "Deposit", "amount", 5),
            new Account("A", "x"),
            new Account("B", "x"),
            new Account("A", "y"));

    assertThat(values.map(CallIdentityTests::digest)).doesNotHaveDuplicates();
  }

  @Test
  void theApproverSeesThePropertiesThatPoliciesReadBesideTheFields() {
    assertThat(
            bind(SUPPORT, CALL.withArguments(Map.of("price", new Price())))
                .shown()
                .get()
                .arguments())
        .isEqualTo(
            Map.of(
                "price",
                Map.of(
                    "@type",
                    "Price",
                    "amount",
                    12,
                    "amount (field)",
                    1200,
                    "large",
                    true,
                    "margin",
                    "(hidden)")));
  }

  public static class Price {
    private final int amount = 1200;

    public int getAmount() {
      return amount / 100;
    }

    public boolean isLarge() {
      return true;
    }

    @JsonIgnore
    public int getMargin() {
      return 3;
    }
  }

  @Test
  void everyPartOfTheCallIsBound() {
    PolicyPrincipal ofAcme = PolicyPrincipal.builder("support").tenantId("acme").build();
    Stream<CallIdentity> calls =
        Stream.of(
            bind(SUPPORT, CALL),
            bind(ofAcme, CALL),
            bind(SUPPORT, CALL.withCommand("ls")),
            bind(SUPPORT, CALL.withArguments(Map.of("command", "ls"))),
            bind(SUPPORT, ToolCall.of("other", "pay", CALL.sender())),
            bind(SUPPORT, ToolCall.of("agent", "other", CALL.sender())),
            bind(SUPPORT, ToolCall.of("agent", "pay", new Sender("mcp", "support"))),
            bind(SUPPORT, ToolCall.of("agent", "pay", new Sender("http", "other"))),
            bind(SUPPORT, ToolCall.of("agen", "pay", new Sender("thttp", "support"))));

    assertThat(calls.map(CallIdentity::digest)).doesNotHaveDuplicates();
  }

  @Test
  void orderOfMapsAndSetsAndTheSizeOfAnIntegerDoNotMatter() {
    Map<String, Object> ab = new LinkedHashMap<>();
    ab.put("a", 1);
    ab.put("b", new LinkedHashSet<>(List.of("x", "y")));
    Map<String, Object> ba = new LinkedHashMap<>();
    ba.put("b", new LinkedHashSet<>(List.of("y", "x")));
    ba.put("a", 1L);

    assertThat(digest(ab)).isEqualTo(digest(ba));
    assertThat(digest(new LinkedMultiValueMap<>(Map.of("a", List.of(1)))))
        .isEqualTo(digest(Map.of("a", List.of(1))));
    assertThat(digest(JsonMapper.shared().readTree("{\"a\": [1]}")))
        .isEqualTo(digest(Map.of("a", List.of(1))));
  }

  @Test
  void theApproverSeesClassesAndFieldsButNotWhatTheApplicationHides() {
    Object shown =
        CanonicalReader.fields(
            "v", Arrays.asList(new Withdrawal(5), new Account("A", "x"), null, 1.5), Entities.NONE);

    assertThat(JsonMapper.shared().writeValueAsString(shown))
        .isEqualTo(
            """
            [{"@type":"Withdrawal","amount":5},\
            {"@type":"Account","iban":"A","pinHash":"(hidden)","token":"(hidden)"},null,1.5]\
            """);
  }

  @Test
  void whatCannotBeReadWholeIsRefusedByName() {
    List<Object> cycle = new ArrayList<>();
    cycle.add(cycle);
    Supplier<String> lambda = () -> "x";

    assertRefused(new ByteArrayInputStream(new byte[0]), "holds a java.io.ByteArrayInputStream");
    assertRefused(new Object(), "holds a java.lang.Object, which is not plain data");
    assertRefused(lambda, "holds a ");
    assertRefused(new Thread() {}, "holds a ");
    assertRefused(new Basket(), "holds a " + Basket.class.getName());
    assertRefused(cycle, "contains itself");
    assertRefused(Map.of(1, "a", "1", "b"), "has two members");
    assertRefused("x".repeat(CanonicalReader.MAX_SIZE), "makes the call larger than 1 MB");
  }

  @Test
  void aSmallGraphThatUnfoldsHugelyIsRefused() {
    Object graph = "x";
    for (int level = 0; level < 30; level++) {
      graph = List.of(graph, graph);
    }

    assertRefused(graph, "makes the call larger than 1 MB");
  }

  @Test
  void callsAreAlikeWhateverAJsonParserMadeOfThem() {
    Map<String, Object> withNull = new LinkedHashMap<>(Map.of("amount", 1.0, "to", List.of(2)));
    withNull.put("note", null);
    ToolCall parsed =
        CALL.withArguments(Map.of("amount", new BigDecimal("1.00"), "to", List.of(2L)));

    assertThat(CallIdentity.alike(CALL.withArguments(withNull), parsed)).isTrue();
    assertThat(CallIdentity.alike(parsed, CALL.withArguments(withNull))).isTrue();
    assertThat(CallIdentity.alike(with(new Account("A", "x")), with(new Account("A", "x"))))
        .isTrue();
  }

  @Test
  void callsThatDifferInAnyPartAreNotAlike() {
    List<ToolCall> calls =
        List.of(
            CALL,
            ToolCall.of("other", "pay", CALL.sender()),
            ToolCall.of("agent", "other", CALL.sender()),
            ToolCall.of("agent", "pay", new Sender("mcp", "support")),
            CALL.withRiskLevel(RiskLevel.HIGH),
            CALL.withCommand("ls"),
            CALL.withCommand(List.of("ls")),
            CALL.withMetadata(Map.of("value", 1)),
            with(1),
            with("1"),
            with(Double.NaN),
            with(List.of(1, 2)),
            with(List.of(2, 1)),
            with(new Deposit(5)),
            with(new Withdrawal(5)),
            with(new Account("A", "x")),
            with(new Account("A", "y")),
            with(new Object()),
            with(new Object()));

    for (ToolCall call : calls) {
      assertThat(calls).filteredOn(other -> CallIdentity.alike(call, other)).containsExactly(call);
    }
  }

  private static ToolCall with(Object value) {
    return CALL.withArguments(Map.of("value", value));
  }

  private static void assertRefused(Object value, String problem) {
    assertThatThrownBy(() -> digest(value))
        .isInstanceOf(UnreadableException.class)
        .hasMessageStartingWith("'value' " + problem);
  }

  private static String digest(Object value) {
    Map<String, Object> arguments = new LinkedHashMap<>();
    arguments.put("value", value);
    return bind(SUPPORT, CALL.withArguments(arguments)).digest();
  }

  private static CallIdentity bind(PolicyPrincipal principal, ToolCall call) {
    return CallIdentity.of(principal.tenantId(), call, call, Entities.NONE);
  }
}
