package dev.bylaw.spring.version;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.bylaw.Outcome;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.load.TenantBounds;
import dev.bylaw.model.Policy;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** Real files, polled by hand on a clock that only the test moves. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Needs symbolic links")
@ExtendWith(OutputCaptureExtension.class)
class PolicyReloaderTests {
  private static final Duration QUIET = Duration.ofSeconds(1);

  private interface Step {
    void run() throws IOException;
  }

  @TempDir Path folder;
  private final List<PolicyRequirement> requirements = new ArrayList<>();
  private final Queue<Step> beforeEachRead = new ArrayDeque<>();
  private Duration now = Duration.ZERO;
  private int reads;
  private PolicyVersions active;
  private PolicyReloader reloader;

  @Test
  void addedChangedAndDeletedFilesTakeEffect() throws IOException {
    write("a.yml", policy("a"));
    start();

    write("b.yml", policy("b"));
    assertThat(idsOnceSettled()).containsExactly("a", "b");
    write("a.yml", policy("changed"));
    assertThat(idsOnceSettled()).containsExactly("changed", "b");
    Files.delete(folder.resolve("b.yml"));
    assertThat(idsOnceSettled()).containsExactly("changed");
    assertThat(reloader.status().reloads()).isEqualTo(3);
  }

  @Test
  void aChangeBetweenTheStartUpsLoadAndTheFirstPollIsNotMissed() throws IOException {
    write("a.yml", policy("a"));
    create(watchedLoader());
    write("a.yml", policy("changed"));

    assertThat(idsOnceSettled()).containsExactly("changed");
  }

  @Test
  void filesThatStandStillAreNotReadAgain() throws IOException {
    write("a.yml", policy("a"));
    start();
    reads = 0;

    write("notes.txt", "no policy");
    poll(PolicyReloader.RETRY);
    poll(PolicyReloader.RETRY);

    assertThat(reads).isZero();
    assertThat(reloader.status()).isEqualTo(ReloadStatus.INITIAL);
  }

  @Test
  void aChangeThatKeepsTheSizeAndModificationTimeIsSeen() throws Exception {
    Path file = write("a.yml", policy("a"));
    start();
    FileTime modified = Files.getLastModifiedTime(file);

    Thread.sleep(20); // The kernel's clock for file times ticks every few milliseconds.
    Files.setLastModifiedTime(write("a.yml", policy("b")), modified);

    assertThat(idsOnceSettled()).containsExactly("b");
  }

  @Test
  void aFileThatIsStillBeingWrittenIsNotLoadedWithoutItsDeny() throws IOException {
    write("a.yml", policy("a"));
    start();

    Path file = write("a.yml", "id: open\nstatements:\n");
    for (int line = 0; line < 5; line++) {
      Files.writeString(file, "  - action: /**\n", APPEND);
      poll(QUIET.dividedBy(2));
      poll(QUIET.dividedBy(2));
      assertThat(ids()).containsExactly("a");
    }
    Files.writeString(file, "  - {effect: deny, action: /admin}\n", APPEND);

    assertThat(idsOnceSettled()).containsExactly("open");
    assertThat(outcome("(0)", "/admin")).isEqualTo(Outcome.DENY);
  }

  @Test
  void filesAreLoadedDuringTheQuietPeriodButTakeEffectOnlyAfterIt() throws IOException {
    write("a.yml", policy("a"));
    start();
    reads = 0;

    write("a.yml", policy("changed"));
    poll(Duration.ZERO);
    poll(QUIET.dividedBy(2));
    assertThat(reads).isOne();
    assertThat(ids()).containsExactly("a");

    poll(QUIET.dividedBy(2));
    assertThat(reads).isOne();
    assertThat(ids()).containsExactly("changed");
  }

  @Test
  void aLoadThatOutlastsTheQuietPeriodTakesEffectAtOnce() throws IOException {
    write("a.yml", policy("a"));
    start();

    write("a.yml", policy("changed"));
    beforeEachRead.add(() -> now = now.plus(QUIET));
    poll(Duration.ZERO);
    poll(QUIET.dividedBy(4));

    assertThat(ids()).containsExactly("changed");
  }

  @Test
  void aSwapBetweenReadingTwoFilesNeverMixesVersions() throws IOException {
    Volume volume = new Volume(folder);
    volume.publish(version(1));
    start();

    volume.publish(version(2));
    beforeEachRead.addAll(List.of(() -> {}, () -> volume.publish(version(3))));

    assertThat(idsOnceSettled()).containsExactly("a1", "b1");
    assertThat(idsOnceSettled()).containsExactly("a3", "b3");
  }

  @Test
  void norDoesASwapThereAndBack() throws Exception {
    Volume volume = new Volume(folder);
    volume.publish(version(1));
    start();
    Path second = volume.stage(version(2));
    Path third = volume.stage(version(3));

    volume.swapTo(second);
    Thread.sleep(20); // As above.
    beforeEachRead.addAll(List.of(() -> volume.swapTo(third), () -> volume.swapTo(second)));

    assertThat(idsOnceSettled()).containsExactly("a1", "b1");
    assertThat(idsOnceSettled()).containsExactly("a2", "b2");
  }

  @Test
  void anErrorThatASwapCausedIsNoFailure() throws IOException {
    write("a.yml", policy("a"));
    start();

    Path added = write("b.yml", policy("b"));
    beforeEachRead.add(() -> Files.delete(added));

    assertThat(idsOnceSettled()).containsExactly("a");
    assertThat(reloader.status().failure()).isNull();
  }

  @Test
  void aLinkToAWholeFolderMayBeSwapped() throws IOException {
    Volume volume = new Volume(folder);
    volume.swapTo(volume.stage(version(1)));
    create(new PolicyLoader().add(folder.resolve("..data")));
    idsOnceSettled();

    volume.swapTo(volume.stage(version(2)));

    assertThat(idsOnceSettled()).containsExactly("a2", "b2");
  }

  @Test
  void aLinkToNowhereKeepsThePolicyThatItStoodFor() throws IOException {
    Volume volume = new Volume(folder);
    volume.publish(version(1));
    create(new PolicyLoader().add(folder));

    volume.publish(Map.of("a.yml", policy("a2")));
    assertThat(idsOnceSettled()).containsExactly("a1", "b1");
    assertThat(reloader.status().failure().error()).contains("b.yml", "cannot be read");

    Files.delete(folder.resolve("b.yml"));
    assertThat(idsOnceSettled()).containsExactly("a2");
  }

  @Test
  void aBrokenFileKeepsTheLastGoodSetAndIsLoggedOnce(CapturedOutput output) throws IOException {
    write("a.yml", policy("a"));
    start();

    write("a.yml", policy("changed"));
    Path broken = write("b.yml", "id: b\nstatements:\n  - {efect: deny, action: /a}\n");
    assertThat(idsOnceSettled()).containsExactly("a");
    ReloadStatus.Failure failure = reloader.status().failure();
    poll(PolicyReloader.RETRY);
    poll(PolicyReloader.RETRY);

    assertThat(failure.error()).startsWith(broken + ":3:6: ").contains("efect");
    assertThat(reloader.status().failure()).isEqualTo(failure);
    assertThat(output).containsOnlyOnce("The policy files were refused").contains(failure.error());

    Files.delete(broken);
    assertThat(idsOnceSettled()).containsExactly("changed");
    assertThat(reloader.status().failure()).isNull();
  }

  @Test
  void anEmptiedFileIsRefusedUntilItIsPutBack() throws IOException {
    write("a.yml", policy("a"));
    start();

    write("a.yml", "");
    assertThat(idsOnceSettled()).containsExactly("a");
    assertThat(reloader.status().details()).containsEntry("state", "failed");

    write("a.yml", policy("a"));
    idsOnceSettled();
    assertThat(reloader.status().details()).isEqualTo(Map.of("state", "current"));
  }

  @Test
  void aFailureWhoseCauseIsNotInTheFilesIsRetried() throws IOException {
    write("a.yml", policy("a"));
    start();
    requirements.add(candidate -> {
      throw new IllegalStateException("not now ".repeat(1000));
    });

    write("a.yml", policy("changed"));
    assertThat(idsOnceSettled()).containsExactly("a");
    assertThat(reloader.status().failure().error()).contains("not now").hasSizeLessThan(4010);

    requirements.clear();
    poll(PolicyReloader.RETRY);
    assertThat(ids()).containsExactly("changed");
  }

  @Test
  void limitersOfUnchangedRulesKeepTheirCounts() throws IOException {
    String limited =
        """
        id: limited
        statements:
          - {action: /%s}
          - {action: /same, condition: {rateLimiter: {permits: 1, per: 1d}}}
          - {action: /edited, condition: {rateLimiter: {permits: 1, per: %s}}}
        """;
    write("a.yml", limited.formatted("old", "1d"));
    start();
    assertThat(outcome("(0)", "/same")).isEqualTo(Outcome.ALLOW);
    assertThat(outcome("(0)", "/edited")).isEqualTo(Outcome.ALLOW);

    write("a.yml", "# moved down a line\n" + limited.formatted("new", "2d"));
    idsOnceSettled();

    assertThat(outcome("(0)", "/same")).isEqualTo(Outcome.RATE_LIMITED);
    assertThat(outcome("(0)", "/edited")).isEqualTo(Outcome.ALLOW);
  }

  @Test
  void tenantsStoredPoliciesStayAlsoIfStoredDuringTheLoad() throws IOException {
    write("a.yml", policy("a"));
    start();
    storeDenyFor("before");

    write("a.yml", policy("changed"));
    beforeEachRead.add(() -> storeDenyFor("during"));

    assertThat(idsOnceSettled()).containsExactly("changed");
    assertThat(outcome("before", "/changed")).isEqualTo(Outcome.DENY);
    assertThat(outcome("during", "/changed")).isEqualTo(Outcome.DENY);
    assertThat(outcome("other", "/changed")).isEqualTo(Outcome.ALLOW);
  }

  @Test
  void aPipeIsRefusedByNameAndReloadingGoesOn() throws Exception {
    write("a.yml", policy("a"));
    start();
    Path pipe = folder.resolve("f.yml");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();

    assertTimeoutPreemptively(
        Duration.ofSeconds(30), () -> assertThat(idsOnceSettled()).containsExactly("a"));
    assertThat(reloader.status().failure().error()).contains("f.yml: this is a pipe");

    Files.delete(pipe);
    write("b.yml", policy("b"));
    assertThat(idsOnceSettled()).containsExactly("a", "b");
    assertThat(reloader.status().failure()).isNull();
  }

  @Test
  void filesTooLargeForTheHeapAreRefusedUnread() throws IOException {
    write("a.yml", policy("a"));
    start();
    int readsBefore = reads;
    try (RandomAccessFile large =
        new RandomAccessFile(folder.resolve("large.yml").toFile(), "rw")) {
      large.setLength(Runtime.getRuntime().maxMemory() / 20);
    }

    assertThat(idsOnceSettled()).containsExactly("a");
    assertThat(reloader.status().failure().error()).contains("of heap", "-Xmx");
    assertThat(reads).isEqualTo(readsBefore);
  }

  @Test
  void aLoadThatRunsOutOfHeapIsReportedAndNotRepeated() throws IOException {
    write("a.yml", policy("a"));
    start();
    write("b.yml", policy("b"));
    beforeEachRead.add(() -> {
      throw new OutOfMemoryError();
    });

    assertThat(idsOnceSettled()).containsExactly("a");
    poll(PolicyReloader.RETRY);
    assertThat(reloader.status().failure().error()).startsWith("The heap ran out");

    write("c.yml", policy("c"));
    assertThat(idsOnceSettled()).containsExactly("a", "b", "c");
  }

  @Test
  void aReadThatDoesNotEndShowsAsAFailure() throws IOException {
    write("a.yml", policy("a"));
    start();
    write("b.yml", policy("b"));
    List<ReloadStatus> meanwhile = new ArrayList<>();
    beforeEachRead.add(() -> {
      now = now.plus(PolicyReloader.STALLED);
      meanwhile.add(reloader.status());
    });

    idsOnceSettled();

    assertThat(meanwhile.get(0).failure().error()).contains("does not end");
    assertThat(reloader.status().failure()).isNull();
  }

  private void storeDenyFor(String tenant) {
    String text =
        "{id: own, tenantId: %s, statements: {effect: deny, action: '*'}}".formatted(tenant);
    active.store(List.of(active.inForce().compile(tenant, List.of(new PolicySource("own", text)))));
  }

  private static String policy(String id) {
    return "{id: %s, statements: {action: /%s}}".formatted(id, id);
  }

  private static Map<String, String> version(int number) {
    return Map.of("a.yml", policy("a" + number), "b.yml", policy("b" + number));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private void start() {
    create(watchedLoader());
    idsOnceSettled();
  }

  private void create(PolicyLoader loader) {
    active =
        new PolicyVersions(loader.load().withCeiling(TenantBounds.of(List.of("*"), List.of())));
    reloader = new PolicyReloader(active, requirements, QUIET, () -> Instant.EPOCH.plus(now));
  }

  /** A loader whose files let the test step in just before each is read. */
  private PolicyLoader watchedLoader() {
    PathMatchingResourcePatternResolver resolver =
        new PathMatchingResourcePatternResolver() {
          @Override
          public Resource[] getResources(String pattern) {
            return Arrays.stream(folder.toFile().listFiles())
                .map(file ->
                    new FileSystemResource(file) {
                      @Override
                      public InputStream getInputStream() throws IOException {
                        reads++;
                        if (!beforeEachRead.isEmpty()) {
                          beforeEachRead.remove().run();
                        }
                        return super.getInputStream();
                      }
                    })
                .toArray(Resource[]::new);
          }
        };
    return new PolicyLoader().locations(List.of("*"), resolver);
  }

  private void poll(Duration later) {
    now = now.plus(later);
    reloader.poll(() -> now);
  }

  private List<String> idsOnceSettled() {
    poll(Duration.ZERO);
    poll(QUIET);
    return ids();
  }

  private List<String> ids() {
    return active.policies().policies().stream().map(Policy::id).toList();
  }

  private Outcome outcome(String tenant, String path) {
    return active
        .decide(
            PolicyPrincipal.builder("customer").tenantId(tenant).build(), Request.of("GET", path))
        .outcome();
  }
}
