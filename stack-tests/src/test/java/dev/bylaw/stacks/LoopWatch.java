package dev.bylaw.stacks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import reactor.blockhound.BlockHound;

/** Fails a test in which a guard, or what it calls, blocks an event loop. */
final class LoopWatch implements AfterEachCallback {

  private static final List<Throwable> BLOCKED = new CopyOnWriteArrayList<>();

  static {
    BlockHound.install(hound ->
        hound.blockingMethodCallback(method -> {
          Throwable call = new AssertionError("An event loop was blocked by " + method);
          if (isOurs(call)) {
            BLOCKED.add(call);
          }
        }));
  }

  /** Returns and forgets the blocking calls. */
  static List<Throwable> take() {
    List<Throwable> taken = List.copyOf(BLOCKED);
    BLOCKED.clear();
    return taken;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    assertThat(take()).isEmpty();
  }

  /** Whatever is further down a pipeline has our filters on its stack too. */
  private static boolean isOurs(Throwable call) {
    return Stream.of(call.getStackTrace())
        .map(StackTraceElement::getClassName)
        .takeWhile(name -> !name.startsWith("reactor.core.publisher.") || name.contains("Blocking"))
        .anyMatch(name -> name.startsWith("dev.bylaw.") && !name.contains(".LoopWatch"));
  }
}
