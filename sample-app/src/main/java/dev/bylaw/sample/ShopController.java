package dev.bylaw.sample;

import dev.bylaw.spring.PolicyCheck;
import java.util.List;
import java.util.Map;
import org.springframework.data.domain.Pageable;
import org.springframework.data.web.PagedModel;
import org.springframework.data.web.SortDefault;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** What customers and managers ask of the shop. */
@RestController
class ShopController {
  private final Orders orders;

  ShopController(Orders orders) {
    this.orders = orders;
  }

  @GetMapping("/products")
  List<String> products() {
    return List.of("Cables", "Keyboard", "Laptop", "Monitor");
  }

  @GetMapping("/orders")
  PagedModel<Order> orders(@SortDefault("id") Pageable page) {
    return new PagedModel<>(orders.readable(page));
  }

  @GetMapping("/orders/{id}")
  @PolicyCheck(action = "order:read", resource = "#result")
  Order order(@PathVariable long id) {
    return orders.get(id);
  }

  @GetMapping("/tenants/{tenant}/sales")
  Map<String, Integer> sales(@PathVariable String tenant) {
    return Map.of("sales", orders.sales(tenant));
  }
}
