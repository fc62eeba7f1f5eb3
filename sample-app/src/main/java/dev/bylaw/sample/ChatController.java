package dev.bylaw.sample;

import dev.bylaw.spring.ai.PendingCall;
import dev.bylaw.spring.ai.ToolGuard;
import dev.bylaw.spring.approval.ApprovalNotFoundException;
import java.security.Principal;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.MessageChatMemoryAdvisor;
import org.springframework.ai.chat.memory.ChatMemory;
import org.springframework.ai.chat.memory.MessageWindowChatMemory;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** A chat with the support agent, which pauses where the policies ask for approval. */
@RestController
@RequestMapping("/support/chats/{chat}")
class ChatController {

  private final ChatClient agent;

  ChatController(ToolGuard guard, SupportTools support, MailTools mail) {
    ChatMemory memory = MessageWindowChatMemory.builder().build();
    agent =
        guard.guard(
            ChatClient.builder(new GullibleModel())
                .defaultTools(support, mail)
                .defaultAdvisors(MessageChatMemoryAdvisor.builder(memory).build())
                .build());
  }

  record Reply(@Nullable String answer, List<PendingCall> pending) {}

  @PostMapping
  Reply say(Principal user, @PathVariable String chat, @RequestParam String text) {
    return send(prompt(user, chat).user(text));
  }

  @PostMapping("/resume/{approvalId}")
  Reply resume(Principal user, @PathVariable String chat, @PathVariable String approvalId) {
    return send(prompt(user, chat).advisors(PendingCall.resume(approvalId)));
  }

  @ExceptionHandler
  ProblemDetail notFound(ApprovalNotFoundException e) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.NOT_FOUND, e.getMessage());
  }

  /** Spring AI's memory knows no users, so the id names one. */
  private ChatClient.ChatClientRequestSpec prompt(Principal user, String chat) {
    return agent
        .prompt()
        .advisors(it -> it.param(ChatMemory.CONVERSATION_ID, user.getName() + "/" + chat));
  }

  private static Reply send(ChatClient.ChatClientRequestSpec request) {
    ChatResponse response = Objects.requireNonNull(request.call().chatResponse());
    return new Reply(
        Objects.requireNonNull(response.getResult()).getOutput().getText(),
        PendingCall.in(response));
  }
}
