package dev.bylaw.sample;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ResponseStatusException;

/** Every tenant's orders, in memory. */
@Component
public class Orders {
  private final Map<Long, Order> orders = new ConcurrentHashMap<>();

  Orders() {
    Stream.of(
            new Order(1, "acme", "customer", "Keyboard", 80, 0),
            new Order(2, "acme", "customer", "Laptop", 1200, 0),
            new Order(3, "acme", "wholesaler", "Cables", 300, 0),
            new Order(4, "globex", "globex-customer", "Monitor", 250, 0))
        .forEach(order -> orders.put(order.id(), order));
  }

  /** Returns the order, whoever it belongs to. */
  public Order get(long id) {
    Order order = orders.get(id);
    if (order == null) {
      throw new ResponseStatusException(HttpStatus.NOT_FOUND, "There is no order " + id);
    }
    return order;
  }

  synchronized Order refund(long id, int amount) {
    Order refunded = get(id).refund(amount);
    orders.put(id, refunded);
    return refunded;
  }

  int sales(String tenantId) {
    return orders.values().stream()
        .filter(order -> order.tenantId().equals(tenantId))
        .mapToInt(order -> order.total() - order.refunded())
        .sum();
  }
}
