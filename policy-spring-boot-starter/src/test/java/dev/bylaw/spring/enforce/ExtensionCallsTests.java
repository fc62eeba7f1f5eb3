package dev.bylaw.spring.enforce;

import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bylaw.Action;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyExtension;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.PolicyGuard;
import dev.bylaw.spring.testing.AuditTrail;
import dev.bylaw.spring.testing.Contexts;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.security.core.context.SecurityContextHolder;

/** An extension whose service is itself guarded. */
class ExtensionCallsTests {

  private final ApplicationContextRunner runner =
      Contexts.with(
              """
              policy.policies:
                - id: docs
                  statements:
                    - {action: 'folder:read', condition: hasRole('READER')}
                    - {action: 'doc:read', condition: viaAnnotation()}
                    - {action: 'doc:edit', condition: {viaGuard: {action: 'folder:read'}}}
                    - {action: loop}
                    - {action: loop, effect: deny, condition: {viaGuard: {action: loop}}}
              policy.tools.policies:
                - id: tools
                  rules: [{id: read, match: {condition: viaAnnotation()}, action: allow}]
              """)
          .withBean(Folders.class)
          .withBean(Extension.class);

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void itLoadsAndReloadsWithoutADecisionAndThenDecides() {
    runner.run(context -> {
      PolicyGuard guard = context.getBean(PolicyGuard.class);
      context.getBean(PolicyLoader.class).load();
      assertThat(context.getBean(AuditTrail.class).lines()).isEmpty();

      signIn("alice", "ROLE_READER");
      assertThat(guard.permitted(null, "doc:read", "doc:edit")).hasSize(2);
      guard.checkTool("read", Map.of());
      signIn("bob", "ROLE_OTHER");
      assertThat(guard.permitted(null, "doc:read", "doc:edit")).isEmpty();
    });
  }

  @Test
  void itsGuardsJudgeTheCallerOfTheDecisionAndNotTheThreads() {
    runner.run(context -> {
      signIn("alice", "ROLE_READER");
      PolicyPrincipal bob = PolicyPrincipal.builder("bob").build();

      assertThat(
              context
                  .getBean(PolicyEngine.class)
                  .decide(bob, new Action("doc:read", null))
                  .permitted())
          .isFalse();
    });
  }

  @Test
  void endlessRecursionIsUndecidedEvenWhereItsRefusalWouldLiftADeny() {
    runner.run(context -> {
      signIn("alice", "ROLE_READER");

      PolicyDeniedException refusal =
          catchThrowableOfType(
              PolicyDeniedException.class,
              () -> context.getBean(PolicyGuard.class).check("loop", null));

      assertThat(refusal.getDecision().cause()).contains("more than 32 deep");
      context.getBean(PolicyGuard.class).check("doc:read", null);
    });
  }

  static class Folders {

    private final PolicyGuard guard;

    Folders(PolicyGuard guard) {
      this.guard = guard;
    }

    @PolicyCheck(action = "folder:read")
    boolean read() {
      return true;
    }

    boolean may(String action) {
      // Twice, so that an unbounded search would double with each level.
      return guard.permitted(null, action).size() + guard.permitted(null, action).size() > 0;
    }
  }

  record Extension(Folders folders) implements PolicyExtension {

    @Override
    public void register(Registry registry) {
      registry.function("viaAnnotation", 0, (call, none) -> folders.read());
      registry.condition(
          "viaGuard", settings -> call -> folders.may((String) settings.get("action")));
    }
  }
}
