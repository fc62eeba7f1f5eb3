package dev.bylaw.sample;

import dev.bylaw.RiskLevel;
import dev.bylaw.spring.PolicyCheck;
import dev.bylaw.spring.PolicyGuard;
import java.util.List;
import org.springframework.ai.mcp.annotation.McpTool;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;

/** The tools of the support agent, which acts as the signed-in user. They are served at /mcp. */
@Component
public class SupportTools {
  private final Orders orders;
  private final PolicyGuard guard;

  SupportTools(Orders orders, PolicyGuard guard) {
    this.orders = orders;
    this.guard = guard;
  }

  /** A refunded order, and what the policies had to say about the refund. */
  public record Refund(Order order, List<String> warnings) {}

  /** Looks up an order. */
  @McpTool(description = "Looks up an order")
  @PolicyCheck(tool = "lookUpOrder", action = "order:read", resource = "#result")
  public Order lookUpOrder(long orderId) {
    return orders.get(orderId);
  }

  /** Refunds part or all of an order. */
  @Tool(description = "Refunds an amount of an order, in whole units of money")
  @McpTool(description = "Refunds an amount of an order, in whole units of money")
  @PolicyCheck(tool = "refund", action = "order:refund", resource = "@orders.get(#orderId)")
  public Refund refund(long orderId, int amount) {
    return new Refund(
        orders.refund(orderId, amount), guard.currentDecision().orElseThrow().warnings());
  }

  /** Reports the shell command that it would run. It runs nothing. */
  @McpTool(description = "Tells which diagnostic shell command would run")
  @PolicyCheck(tool = "exec", command = "#command", risk = RiskLevel.MEDIUM)
  public String exec(String command) {
    return "Would run: " + command;
  }
}
