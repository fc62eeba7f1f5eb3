package dev.bylaw.sample;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** An order, in whole units of money. Policies read its properties as {@code resource.*}. */
@Entity
@Table(name = "orders")
@JsonPropertyOrder({"id", "tenantId", "customer", "item", "total", "refunded"})
public class Order {
  @Id private long id;
  private String tenantId = "";
  private String customer = "";
  private String item = "";
  private int total;
  private int refunded;

  /** For JPA. */
  protected Order() {}

  Order(long id, String tenantId, String customer, String item, int total) {
    this.id = id;
    this.tenantId = tenantId;
    this.customer = customer;
    this.item = item;
    this.total = total;
  }

  public long getId() {
    return id;
  }

  public String getTenantId() {
    return tenantId;
  }

  public String getCustomer() {
    return customer;
  }

  public String getItem() {
    return item;
  }

  public int getTotal() {
    return total;
  }

  public int getRefunded() {
    return refunded;
  }

  void refund(int amount) {
    if (amount <= 0 || amount > total - refunded) {
      throw new ResponseStatusException(
          HttpStatus.BAD_REQUEST,
          "The amount must be from 1 to the " + (total - refunded) + " left to refund");
    }
    refunded += amount;
  }
}
