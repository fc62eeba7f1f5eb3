package dev.bylaw.sample;

import dev.bylaw.spring.data.PolicySpecifications;
import jakarta.annotation.PostConstruct;
import java.util.List;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Every tenant's orders. Each start begins with the same four. */
@Component
public class Orders {
  private final OrderRepository repository;
  private final PolicySpecifications specifications;

  Orders(OrderRepository repository, PolicySpecifications specifications) {
    this.repository = repository;
    this.specifications = specifications;
  }

  @PostConstruct
  void stock() {
    repository.saveAll(
        List.of(
            new Order(1, "acme", "customer", "Keyboard", 80),
            new Order(2, "acme", "customer", "Laptop", 1200),
            new Order(3, "acme", "wholesaler", "Cables", 300),
            new Order(4, "globex", "globex-customer", "Monitor", 250)));
  }

  /** Returns the order, whoever it belongs to. */
  public Order get(long id) {
    return repository
        .findById(id)
        .orElseThrow(
            () -> new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no order " + id));
  }

  /** The database returns, and counts, only the orders that the caller may read. */
  Page<Order> readable(Pageable page) {
    return repository.findAll(specifications.permitted("order:read", Order.class), page);
  }

  synchronized Order refund(long id, int amount) {
    Order order = get(id);
    order.refund(amount);
    return repository.save(order);
  }

  int sales(String tenantId) {
    return repository.sales(tenantId);
  }
}
