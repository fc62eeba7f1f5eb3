package dev.bylaw.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicyVersionsTests {
  private static final PolicyPrincipal STAFF =
      PolicyPrincipal.builder("staff").tenantId("acme").build();
  private static final List<PolicySource> OWN =
      List.of(
          new PolicySource(
              "own", "{id: own, tenantId: acme, statements: {action: [/own, /beyond]}}"));

  private final AtomicInteger compilations = new AtomicInteger();
  private final PolicyLoader loader =
      new PolicyLoader().extension(registry -> compilations.incrementAndGet());
  private Path file;
  private PolicyVersions versions;

  @BeforeEach
  void load(@TempDir Path folder) throws IOException {
    file = Files.writeString(folder.resolve("p.yml"), "{id: p, statements: {action: /old}}");
    versions = new PolicyVersions(loader.add(file).load());
  }

  @Test
  void aCandidateAnswersWithEveryLayerButDecidesNothingUntilItIsPromoted() throws IOException {
    store();
    LoadedPolicies before = versions.inForce();
    Files.writeString(file, "{id: p, statements: {action: /new}}");

    LoadedPolicies candidate = versions.loadCandidate();
    assertThat(allowedBy(candidate)).containsExactly("/new", "/own");
    assertThat(allowedBy(versions)).containsExactly("/old", "/own");

    versions.promote(candidate);
    assertThat(allowedBy(versions)).containsExactly("/new", "/own");
    assertThat(allowedBy(before)).containsExactly("/old", "/own");
  }

  @Test
  void promotingAnOlderCandidateBringsNoDeletedPolicyBack() {
    store();
    LoadedPolicies candidate = versions.loadCandidate();
    versions.store(List.of(versions.inForce().compile("acme", List.of())));

    versions.promote(candidate);

    assertThat(allowedBy(versions)).containsExactly("/old");
  }

  @Test
  void onlyChangedTextIsCompiledAgain() throws IOException {
    versions.loadCandidate();
    assertThat(compilations).hasValue(1);

    Files.writeString(file, "\n" + Files.readString(file));
    assertThat(versions.loadCandidate().policies().policies().get(0).position().line())
        .isEqualTo(2);
  }

  @Test
  void aPlaceholdersNewValueIsAChange() {
    AtomicReference<String> path = new AtomicReference<>("/old");
    versions =
        new PolicyVersions(
            new PolicyLoader()
                .configuration(
                    "flat",
                    Map.of(
                        "policy.policies.id", "p", "policy.policies.statements.action", "${path}"))
                .placeholders(text -> path.get())
                .load());
    path.set("/new");

    assertThat(allowedBy(versions.loadCandidate())).containsExactly("/new");
  }

  @Test
  void aNewFileThatCannotBeReadIsNotTakenForNoChange() throws IOException {
    versions = new PolicyVersions(new PolicyLoader().add(file.getParent()).load());
    Files.write(file.resolveSibling("q.yml"), new byte[] {'a', (byte) 0xE9});

    assertThatThrownBy(versions::loadCandidate).hasMessageContaining("q.yml");
  }

  @Test
  void changingTheLoaderAfterwardsChangesNoLaterVersion() throws IOException {
    loader.add(new PolicySource("late.yml", "{id: late, statements: {action: /**}}"));
    Files.writeString(file, "{id: p, statements: {action: /new}}");

    assertThat(allowedBy(versions.loadCandidate())).containsExactly("/new");
  }

  @Test
  void noStoredPolicyGetsPastTheCeilingInForce() {
    TenantBounds everything = TenantBounds.of(List.of("*"), List.of());
    TenantPolicies unbounded = versions.inForce().withCeiling(everything).compile("acme", OWN);

    assertThatIllegalStateException().isThrownBy(() -> versions.inForce().compile("acme", OWN));
    store();
    assertThatIllegalArgumentException().isThrownBy(() -> versions.store(List.of(unbounded)));
    assertThatIllegalStateException().isThrownBy(() -> versions.setCeiling(everything));
  }

  private void store() {
    versions.setCeiling(TenantBounds.of(List.of("/own"), List.of()));
    versions.store(List.of(versions.inForce().compile("acme", OWN)));
  }

  private static List<String> allowedBy(PolicyEngine engine) {
    return Stream.of("/old", "/new", "/own", "/beyond")
        .filter(path -> engine.preview(STAFF, Request.of("GET", path)).permitted())
        .toList();
  }
}
