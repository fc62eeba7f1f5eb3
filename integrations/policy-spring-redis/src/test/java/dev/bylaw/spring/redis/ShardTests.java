package dev.bylaw.spring.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class ShardTests {
  private static final Duration TIMEOUT = Duration.ofMillis(20);

  /** After a pause the caller may wake before the thread that reads the reply. */
  @Test
  void aPauseOfThisJvmIsNoOutage() {
    Shard shard =
        shardThatReplies(
            new CompletableFuture<>() {
              @Override
              public List<Long> get(long amount, TimeUnit unit)
                  throws InterruptedException, TimeoutException {
                if (complete(List.of(0L, 0L))) {
                  Thread.sleep(3 * TIMEOUT.toMillis());
                  throw new TimeoutException();
                }
                return join();
              }
            });

    shard.probe();

    assertThat(shard.failure()).isNull();
  }

  @Test
  void aCallThatTimesOutIsWithdrawn() {
    CompletableFuture<List<Long>> never = new CompletableFuture<>();
    Shard shard = shardThatReplies(never);

    shard.probe();

    assertThat(never).isCancelled();
    assertThat(shard.failure()).isEqualTo("No answer within 20 ms");
  }

  private static Shard shardThatReplies(CompletableFuture<List<Long>> reply) {
    Link link = mock();
    when(link.width()).thenReturn(1);
    when(link.send(any(), any())).thenReturn(reply);
    return new Shard(link, null, new byte[1], TIMEOUT);
  }
}
