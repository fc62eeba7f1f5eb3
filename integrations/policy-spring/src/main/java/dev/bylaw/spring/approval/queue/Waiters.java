package dev.bylaw.spring.approval.queue;

import dev.bylaw.spring.call.CallIdentity;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.springframework.context.SmartLifecycle;

/**
 * Counts the calls that block for an answer, each of which holds one of the application's threads.
 * It is in the first phase to stop, so they are dismissed before the web server waits for them.
 */
public final class Waiters implements SmartLifecycle {
  private final Duration maxWait;
  private final int most;
  private final int tenantsShare;
  private final int sendersShare;
  private final Map<String, Integer> byTenant = new HashMap<>();
  private final Map<String, Integer> bySender = new HashMap<>();
  private int total;

  private volatile boolean running;

  /** Not the opposite of running: calls arrive before the last phase has started. */
  private volatile boolean dismissed;

  /** Takes how long a call may block, and how many may. */
  public Waiters(Duration maxWait, int most) {
    this.maxWait = maxWait;
    this.most = most;
    this.tenantsShare = Math.max(1, most / 2);
    this.sendersShare = Math.max(1, most / 16);
  }

  Duration maxWait() {
    return maxWait;
  }

  /** Tells whether the call may wait. If so, it must {@link #leave}. */
  synchronized boolean enter(CallIdentity call) {
    boolean room =
        total < most
            && byTenant.getOrDefault(call.tenantId(), 0) < tenantsShare
            && bySender.getOrDefault(call.sender(), 0) < sendersShare;
    if (room) {
      count(call, 1);
    }
    return room;
  }

  synchronized void leave(CallIdentity call) {
    count(call, -1);
  }

  boolean areDismissed() {
    return dismissed;
  }

  @Override
  public void start() {
    dismissed = false;
    running = true;
  }

  @Override
  public void stop() {
    dismissed = true;
    running = false;
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  private void count(CallIdentity call, int change) {
    total += change;
    byTenant.merge(call.tenantId(), change, (a, b) -> a + b == 0 ? null : a + b);
    bySender.merge(call.sender(), change, (a, b) -> a + b == 0 ? null : a + b);
  }
}
