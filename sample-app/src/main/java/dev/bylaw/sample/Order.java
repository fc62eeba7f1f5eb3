package dev.bylaw.sample;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** An order, in whole units of money. Policies read its components as {@code resource.*}. */
public record Order(
    long id, String tenantId, String customer, String item, int total, int refunded) {

  Order refund(int amount) {
    if (amount <= 0 || amount > total - refunded) {
      throw new ResponseStatusException(
          HttpStatus.BAD_REQUEST,
          "The amount must be from 1 to the " + (total - refunded) + " left to refund");
    }
    return new Order(id, tenantId, customer, item, total, refunded + amount);
  }
}
