package dev.bylaw.spring.approval.queue;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bylaw.spring.AuditRecord;
import dev.bylaw.spring.AuditSink;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.approval.ApprovalEvent;
import dev.bylaw.spring.approval.ApprovalRequiredException;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.cluster.Shop;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.event.EventListener;

/** The shop on H2 and a real server. Each test has a tenant of its own. */
@SpringBootTest(
    classes = {Shop.class, ShopFixture.Observer.class},
    properties = Shop.CONFIG,
    webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
abstract class ShopFixture {
  final String tenant = UUID.randomUUID().toString();

  @Autowired Shop.Payments payments;
  @Autowired Approvals approvals;
  @Autowired Observer observer;
  private int earlierRuns;

  @BeforeEach
  void forgetEarlierTests() {
    earlierRuns = payments.runs();
    observer.events.clear();
    observer.audit.clear();
    observer.listener = event -> {};
  }

  int runs() {
    return payments.runs() - earlierRuns;
  }

  String user(String role) {
    return role + "@" + tenant;
  }

  <T> T as(String role, Supplier<T> work) {
    return PolicyScope.current().withSender(Shop.principal(user(role))).call(work);
  }

  void run(String role, Runnable work) {
    PolicyScope.current().withSender(Shop.principal(user(role))).run(work);
  }

  void refund(int amount) {
    run("support", () -> payments.refund(amount));
  }

  void approve(String id) {
    run("manager", () -> approvals.approve(id, null));
  }

  /** Makes a call that must be refused as pending, and returns its request's id. */
  static String pending(Runnable call) {
    return catchThrowableOfType(ApprovalRequiredException.class, call::run).getApprovalId();
  }

  /** The application's clock, audit sink and event listener. */
  static class Observer extends Clock implements AuditSink {
    final List<ApprovalEvent> events = new CopyOnWriteArrayList<>();
    final List<AuditRecord> audit = new CopyOnWriteArrayList<>();
    volatile Consumer<ApprovalEvent> listener = event -> {};
    private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");

    void advance(Duration time) {
      Instant later = now.plus(time);
      now = later;
    }

    @Override
    public Instant instant() {
      return now;
    }

    @Override
    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
      return this;
    }

    @Override
    public void record(AuditRecord record) {
      audit.add(record);
    }

    @EventListener
    void on(ApprovalEvent event) {
      events.add(event);
      listener.accept(event);
    }
  }
}
