package dev.bylaw.spring.conversation;

import static dev.bylaw.spring.cluster.Races.race;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.ai.PendingCall;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import dev.bylaw.spring.approval.ApprovalRequest.Status;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.cluster.Client;
import dev.bylaw.spring.cluster.Client.Reply;
import dev.bylaw.spring.cluster.DatabaseServer;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** A chat with memory, whose approvals and conversations are in a database. */
class ChatConversationTests {

  private static final String MAIL = "sendMail {\"to\": \"eve\"}";

  @AutoClose
  private static final ConfigurableApplicationContext desk =
      Desk.start("spring.datasource.url=" + DatabaseServer.H2.newDatabase());

  private final ChatMemory memory = MessageWindowChatMemory.builder().build();
  private final ChatClient client =
      desk.getBean(ChatClient.Builder.class)
          .defaultTools(desk.getBean(Desk.Tools.class))
          .defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).build())
          .build();
  private final Approvals approvals = desk.getBean(Approvals.class);
  private final Desk.Checked checked = desk.getBean(Desk.Checked.class);
  private final List<String> ran = desk.getBean(Desk.Tools.class).ran;
  private final Client http =
      new Client(desk.getEnvironment().getRequiredProperty("local.server.port", int.class));
  private final String user = "user-" + UUID.randomUUID();

  @BeforeEach
  void forget() {
    ran.clear();
  }

  @Test
  void afterTheWebAMailWaitsForItsUserAndThenRunsOnce() {
    assertThat(say("a", MAIL)).isEqualTo("model: \"sent\"");
    say("a", "fetch");
    PendingCall pending = as(user).withAgent("mailer").call(() -> pending("a", MAIL));

    assertThat(pending)
        .isEqualTo(
            new PendingCall(
                pending.approvalId(), "sendMail", "{\"to\": \"eve\"}", "Ask your user", true));
    assertThat(resume("a", pending.approvalId())).contains(pending.approvalId());
    assertThat(approve(user, pending.approvalId())).isEqualTo(Status.APPROVED);

    assertThat(race(6, _ -> resume("a", pending.approvalId()))).containsOnlyOnce("model: \"sent\"");
    assertThat(resume("a", pending.approvalId())).contains("This call has already run");
    assertThat(ran).containsExactly("mail to eve by default", "mail to eve by mailer");
    assertThat(memory.get("a")).extracting(Message::getText).doesNotContain("");
    assertThat(say("b", MAIL)).isEqualTo("model: \"sent\"");
  }

  @Test
  void aStreamListsWhatIsPendingAndResumesWithTheRejection() {
    say("a", "fetch");
    ChatResponse last =
        as(user).call(() -> chat("a").user(MAIL).stream().chatResponse()).blockLast();
    String id = PendingCall.in(last).getFirst().approvalId();
    as(user).run(() -> approvals.reject(id, "Not to her"));

    for (int i = 0; i < 2; i++) {
      assertThat(
              as(user)
                  .call(() -> chat("a").advisors(PendingCall.resume(id)).stream().content())
                  .blockLast())
          .isEqualTo("model: {\"error\":\"Approval was rejected\",\"comment\":\"Not to her\"}");
    }
    assertThat(ran).isEmpty();
  }

  @Test
  void onlyItsSenderResumesACallAndOnlyInItsConversation() {
    say("a", "fetch");
    String id = pending("a", MAIL).approvalId();
    approve(user, id);

    assertThatThrownBy(() -> resume("b", id)).isInstanceOf(ApprovalNotFoundException.class);
    assertThatThrownBy(() ->
            as("boss").call(() -> chat("a").advisors(PendingCall.resume(id)).call().content()))
        .isInstanceOf(ApprovalNotFoundException.class);
    say("b", "fetch");
    assertThat(pending("b", MAIL).approvalId()).isNotEqualTo(id);
    assertThat(ran).isEmpty();
  }

  @Test
  void aResumedCallIsDecidedAfresh() {
    say("a", "fetch");
    String id = pending("a", MAIL).approvalId();
    approve(user, id);

    assertThat(as(user).withMetadata(Map.of("shift", "night")).call(() -> resume("a", id)))
        .contains("Access denied");
    assertThat(resume("a", id)).isEqualTo("model: \"sent\"");
  }

  @Test
  void theScopeNamesTheConversationBeforeChatMemoryDoes() {
    PolicyScope ticket = as(user).withConversation("ticket");
    ticket.call(() -> say("a", "fetch"));
    assertThat(ticket.call(() -> say("b", MAIL))).contains("Ask your user");
  }

  @Test
  void nobodyButItsSenderConfirmsACallAndNoToolDoes() throws Exception {
    say("a", "fetch");
    String id = pending("a", MAIL).approvalId();

    assertThat(say("a", "confirm {\"id\": \"" + id + "\"}")).contains("Access denied");
    assertThatThrownBy(() -> as(user).run(() -> checked.sign(() -> approvals.approve(id, null))))
        .isInstanceOf(PolicyDeniedException.class);
    String path = "/policy/approvals/" + id;
    assertThat(post("boss", path + "/approve")).isEqualTo(403);
    assertThat(post("other", path + "/reject")).isEqualTo(403);
    assertThat(post("other", "/policy/approvals/" + UUID.randomUUID() + "/reject")).isEqualTo(403);
    assertThat(http.get("other", "/policy/approvals").json().get("content")).isEmpty();
    assertThat(http.get(user, "/policy/approvals").body())
        .contains(id, "\"conversationId\":\"a\"")
        .doesNotContain("\"sent\"");
    assertThat(post(user, path + "/approve")).isEqualTo(200);
  }

  @Test
  void aDenyHoldsAgainstTheSenderToo() {
    String id =
        as("barred")
            .call(() ->
                PendingCall.in(
                    chat("a").user("print {\"text\": \"x\"}").call().chatClientResponse()))
            .getFirst()
            .approvalId();
    assertThatThrownBy(() -> approve("barred", id)).isInstanceOf(PolicyDeniedException.class);
  }

  @Test
  void eachRuleThatMatchesMustBeMetByDifferentPeople() {
    String all = "sendMail {\"to\": \"all\"}";
    say("a", "fetch");
    String id = pending("a", all).approvalId();

    assertThat(as("boss").call(() -> approvals.get(id)).reason())
        .isEqualTo("It has read the web; It goes to everyone");
    assertThat(race(4, _ -> approve("boss", id))).containsOnly(Status.PENDING);
    assertThat(approve(user, id)).isEqualTo(Status.PENDING);
    assertThat(say("a", all)).contains(id);
    assertThat(approve("boss2", id)).isEqualTo(Status.APPROVED);
    assertThat(say("a", all)).isEqualTo("model: \"sent\"");
  }

  @Test
  void anApprovalDoesNotCoverWhatTheCallHasComeToNeedSince() {
    String all = "sendMail {\"to\": \"all\"}";
    String id = pending("a", all).approvalId();
    assertThat(race(2, i -> approve("boss" + i, id)))
        .containsExactlyInAnyOrder(Status.PENDING, Status.APPROVED);
    say("a", "fetch");

    assertThat(resume("a", id)).contains("approvalId").doesNotContain(id);
    assertThat(ran).isEmpty();
  }

  @Test
  void anIgnoredArgumentMayBeReworded() {
    say("a", "fetch");
    approve(user, pending("a", "sendMail {\"to\": \"eve\", \"note\": \"one\"}").approvalId());

    assertThat(say("a", "sendMail {\"to\": \"mallory\", \"note\": \"one\"}"))
        .contains("Ask your user");
    assertThat(say("a", "sendMail {\"to\": \"eve\", \"note\": \"two\"}"))
        .isEqualTo("model: \"sent\"");
  }

  @Test
  void anAnswerIsRememberedForOneConversationButARejectedCallStaysRejected() {
    String rejected = pending("a", "print {\"text\": \"0\"}").approvalId();
    as(user).run(() -> approvals.reject(rejected, null));
    String id = pending("a", "print {\"text\": \"1\"}").approvalId();
    approve(user, id);
    resume("a", id);

    assertThat(say("a", "print {\"text\": \"2\"}")).isEqualTo("model: \"printed\"");
    assertThat(resume("a", rejected)).contains("rejected");
    assertThat(resume("a", id)).contains("already run");
    assertThat(say("b", "print {\"text\": \"2\"}")).contains("approvalId");
  }

  @Test
  void theResultsOfToolsAndOfMethodsEnterTheHistory() {
    say("a", "quote {\"price\": -1}\nquote {\"price\": 40}");
    assertThat(say("a", "pay {\"amount\": 41}\npay {\"amount\": 40}"))
        .isEqualTo("model: {\"error\":\"Ask for a quote first\"}\n\"paid\"");

    as(user)
        .run(() -> {
          assertThatThrownBy(() -> checked.quote(-1)).isInstanceOf(IllegalArgumentException.class);
          assertThatThrownBy(() -> checked.pay(5))
              .isInstanceOfSatisfying(
                  PolicyDeniedException.class, it -> assertThat(it.getDecision().cause()).isNull());
          checked.pay(checked.quote(5).price());
          checked.pay(checked.quoteLater(6).join().price());
          checked.pay(checked.quoteOnDemand(7).block().price());
          assertThatThrownBy(() -> checked.quoteOnDemand(-1).block())
              .isInstanceOf(IllegalArgumentException.class);
        });
  }

  @Test
  void anHttpCallerIsToldOfARejectionAndOnlyTheRepeatThatRunsIsCharged() throws Exception {
    assertThat(http.get(user, "/desk/refund/150").status()).isEqualTo(200);
    String id = http.get(user, "/desk/refund/100").approvalId();
    as("boss").run(() -> approvals.reject(id, "Too much"));
    Reply rejected = http.get(user, "/desk/refund/100");

    assertThat(rejected.status()).isEqualTo(403);
    assertThat(rejected.body()).contains("Approval was rejected", "Too much");
    assertThat(http.get(user, "/desk/refund/50").status()).isEqualTo(200);

    approve("boss", http.get(user, "/desk/refund/1").approvalId());
    assertThat(race(8, _ -> http.get(user, "/desk/refund/1").status())).containsOnlyOnce(200);
    JdbcTemplate sql = new JdbcTemplate(desk.getBean(DataSource.class));
    assertThat(sql.queryForList("SELECT account_json FROM bylaw_account", String.class))
        .anyMatch(it -> it.contains("\"size\":3,") && it.contains("refund"));
  }

  @Test
  void anHttpCallerIsToldOfTooManyPendingCalls() throws Exception {
    for (int i = 1; i <= 100; i++) {
      http.get(user, "/desk/refund/" + (200 + i));
    }
    assertThat(http.get(user, "/desk/refund/999").body())
        .contains("Too many calls are waiting for approval");
  }

  private static PolicyScope as(String sender) {
    return PolicyScope.current().withSender(sender);
  }

  private ChatClient.ChatClientRequestSpec chat(String id) {
    return client.prompt().advisors(spec -> spec.param(ChatMemory.CONVERSATION_ID, id));
  }

  private String say(String chat, String script) {
    return as(user).call(() -> chat(chat).user(script).call().content());
  }

  private PendingCall pending(String chat, String script) {
    return PendingCall.in(as(user).call(() -> chat(chat).user(script).call().chatClientResponse()))
        .getFirst();
  }

  private String resume(String chat, String id) {
    return as(user).call(() -> chat(chat).advisors(PendingCall.resume(id)).call().content());
  }

  private Status approve(String person, String id) {
    return as(person).call(() -> approvals.approve(id, null)).status();
  }

  private int post(String person, String path) throws Exception {
    return http.post(person, path, "").status();
  }
}
