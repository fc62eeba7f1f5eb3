package dev.bylaw.spring.approval.queue;

import static dev.bylaw.spring.approval.queue.ShopFixture.pending;
import static dev.bylaw.spring.testing.Contexts.signIn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bylaw.ToolCall;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyScope;
import dev.bylaw.spring.approval.Approvals;
import dev.bylaw.spring.autoconfigure.ApprovalAutoConfiguration;
import dev.bylaw.spring.call.CallIdentity;
import dev.bylaw.spring.data.HibernateEntities;
import dev.bylaw.spring.jdbc.Pools;
import dev.bylaw.spring.testing.Contexts;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PersistenceConfiguration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.security.core.context.SecurityContextHolder;

/** Hibernate's entities as arguments. Each repeat of a call loads them in a new session. */
class EntityApprovalTests {
  @AutoClose private static EntityManagerFactory database;

  private Billing billing;
  private Approvals approvals;

  @BeforeAll
  static void fill() {
    database =
        new PersistenceConfiguration("billing")
            .managedClass(Customer.class)
            .managedClass(Invoice.class)
            .managedClass(Line.class)
            .property(PersistenceConfiguration.JDBC_URL, Pools.h2Url())
            .property(PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION, "create")
            .createEntityManagerFactory();
    database.runInTransaction(session -> {
      session.persist(new Customer(8));
      Invoice invoice = new Invoice();
      invoice.customer = session.merge(new Customer(7));
      session.persist(invoice);
      session.persist(new Line(invoice));
    });
  }

  @AfterEach
  void signOut() {
    SecurityContextHolder.clearContext();
  }

  @Test
  void anEntityWithLazyAssociationsRunsOnceWhenApproved() {
    run(() -> {
      String id = assertRunsOnce(() -> inSession(session -> billing.cancel(invoice(session))));

      assertThat(shown(id))
          .contains("Customer of id 7)", "amount=30", "invoice=(the Invoice above)");
    });
  }

  @Test
  void soDoesADetachedEntityAndAReference() {
    run(() -> {
      String id = assertRunsOnce(() -> billing.cancel(detached()));
      assertThat(shown(id)).contains("Invoice.lines of id 0)");

      assertRunsOnce(
          () -> inSession(session -> billing.cancel(session.getReference(Invoice.class, 0))));
    });
  }

  @Test
  void anApprovalIsNoGoodForAnotherAssociationOrAChangedOne() {
    run(() -> {
      Consumer<Consumer<Invoice>> cancelAfter =
          change ->
              inSession(session -> {
                Invoice invoice = invoice(session);
                change.accept(invoice);
                billing.cancel(invoice);
              });
      approve(pending(() -> cancelAfter.accept(invoice -> {})));
      approve(pending(() -> cancelAfter.accept(invoice -> invoice.customer.rename("Ada"))));
      Customer other = database.callInTransaction(it -> it.getReference(Customer.class, 8));

      pending(() -> cancelAfter.accept(invoice -> invoice.customer = other));
      pending(() -> cancelAfter.accept(invoice -> invoice.customer.rename("Eve")));
      pending(() -> cancelAfter.accept(invoice -> invoice.lines.add(new Line(invoice))));
    });
  }

  @Test
  void aChangeThatCannotBeSeenIsRefused() {
    Invoice invoice;
    try (EntityManager session = database.createEntityManager()) {
      invoice = invoice(session);
      invoice.lines.add(new Line(invoice));
    }

    assertThatThrownBy(() -> digest("invoice", invoice))
        .hasMessage("'invoice' has changes to a collection that is not loaded");
  }

  @Test
  void anEntityThatCanBeReadWholeIsBoundLikeAPlainObject() {
    inSession(session ->
        assertThat(digest("customer", session.find(Customer.class, 7)))
            .isEqualTo(digest("customer", new Customer(7))));
  }

  private static String digest(String name, Object value) {
    ToolCall call =
        ToolCall.of("agent", "cancel", new ToolCall.Sender("http", "alice"))
            .withArguments(Map.of(name, value));
    return CallIdentity.of("acme", call, call, new HibernateEntities()).digest();
  }

  private String assertRunsOnce(Runnable call) {
    String id = pending(call);
    assertThat(pending(call)).isEqualTo(id);
    approve(id);
    call.run();
    assertThat(pending(call)).isNotEqualTo(id);
    return id;
  }

  private String shown(String id) {
    return approvals.get(id).call().arguments().toString();
  }

  private void approve(String id) {
    PolicyScope.current().withSender("manager").run(() -> approvals.approve(id, null));
  }

  private void run(Runnable test) {
    signIn("alice");
    Contexts.with(
            """
            policy:
              policies: [{id: approvers, statements: [{action: 'approval:*', condition: authenticated}]}]
              tools.policies: [{id: tools, default: require_approval}]
            """)
        .withConfiguration(AutoConfigurations.of(ApprovalAutoConfiguration.class))
        .withBean(Billing.class)
        .run(context -> {
          billing = context.getBean(Billing.class);
          approvals = context.getBean(Approvals.class);
          test.run();
        });
  }

  private static void inSession(Consumer<EntityManager> work) {
    try (EntityManager session = database.createEntityManager()) {
      work.accept(session);
    }
  }

  private static Invoice detached() {
    return database.callInTransaction(EntityApprovalTests::invoice);
  }

  private static Invoice invoice(EntityManager session) {
    return session.find(Invoice.class, 0);
  }

  static class Billing {
    @PolicyCheck
    void cancel(Invoice invoice) {}
  }

  @Entity(name = "Customer")
  public static class Customer {
    @Id int id;
    String name = "Bob";
    @ElementCollection Set<String> tags = new HashSet<>(Set.of("regular"));

    protected Customer() {}

    Customer(int id) {
      this.id = id;
    }

    public String getName() {
      return name;
    }

    public void rename(String name) {
      this.name = name;
    }
  }

  @Entity(name = "Invoice")
  public static class Invoice {
    @Id int id;

    @ManyToOne(fetch = FetchType.LAZY)
    Customer customer;

    @OneToMany(mappedBy = "invoice")
    List<Line> lines = new ArrayList<>();

    public Customer getCustomer() {
      return customer;
    }

    public List<Line> getLines() {
      return lines;
    }

    public int getTotal() {
      return lines.stream().mapToInt(line -> line.amount).sum();
    }
  }

  @Entity(name = "Line")
  public static class Line {
    @Id int id;
    int amount = 30;

    @ManyToOne(fetch = FetchType.LAZY)
    Invoice invoice;

    protected Line() {}

    Line(Invoice invoice) {
      this.invoice = invoice;
    }

    public Invoice getInvoice() {
      return invoice;
    }
  }
}
