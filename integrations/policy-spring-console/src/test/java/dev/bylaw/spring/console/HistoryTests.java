package dev.bylaw.spring.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bylaw.spring.console.History.Lane;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryTests {
  private static final String LARGE = "x".repeat(10_000);

  private final History history = new History();

  @Test
  void aFloodDisplacesOnlyItsOwnLaneOfItsOwnTenant() {
    history.add("quiet", Lane.ROUTINE, null, "theirs");
    history.add("loud", Lane.NOTABLE, null, "refusal");

    IntStream.range(0, 10_000).forEach(i -> history.add("loud", Lane.ROUTINE, null, "page " + i));
    IntStream.range(0, 10_000).forEach(i -> history.add("loud", Lane.ANONYMOUS, null, LARGE));
    history.add("loud", Lane.NOTABLE, null, LARGE.repeat(100));

    assertThat(history.of("quiet")).containsExactly("theirs");
    assertThat(history.of("loud"))
        .endsWith("page 9900", "refusal")
        .hasSizeLessThan(2 * History.MAX_ENTRIES);
  }

  @Test
  void memoryStaysBoundedHoweverManyTenantsThereAre() {
    int tenants = History.MAX_RINGS + 100;
    for (int tenant = 0; tenant < tenants; tenant++) {
      for (int i = 0; i < 30; i++) {
        history.add("t" + tenant, Lane.NOTABLE, null, LARGE);
      }
    }

    assertThat(IntStream.range(0, tenants).map(tenant -> history.of("t" + tenant).size()).sum())
        .isBetween(History.MAX_RINGS, History.TOTAL_CHARACTERS / LARGE.length());
    assertThat(history.of("t0")).isEmpty();
  }

  @Test
  void aMillionPathsOrTenantsLeaveABoundedNumberOfEntries() {
    int million = 1_000_000;
    IntStream.range(0, million)
        .forEach(i -> history.add("busy", Lane.ANONYMOUS, null, "GET /" + i));
    assertThat(history.of("busy")).hasSize(History.MAX_ENTRIES);

    IntStream.range(0, million).forEach(i -> history.add("t" + i, Lane.NOTABLE, null, "GET /"));
    assertThat(IntStream.range(0, million).map(i -> history.of("t" + i).size()).sum())
        .isEqualTo(History.MAX_RINGS);
  }

  @Test
  void eachTenantHasItsOwnBudgetOfExplanations() {
    Instant now = Instant.EPOCH;

    assertThat(IntStream.range(0, 100).filter(i -> history.mayExplain("loud", Lane.NOTABLE, now)))
        .hasSize(History.EXPLANATIONS_PER_SECOND);
    assertThat(history.mayExplain("quiet", Lane.NOTABLE, now)).isTrue();
    assertThat(history.mayExplain("loud", Lane.NOTABLE, now.plusSeconds(1))).isTrue();
  }
}
