package dev.bylaw.spring.ai.internal;

import dev.bylaw.RiskLevel;
import dev.bylaw.spring.PolicyCheck;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;

/** The tools that {@code agents/tools.yml} speaks of. Each notes that it ran. */
@Component("shopTools")
public class ShopTools {
  private final List<String> ran = new CopyOnWriteArrayList<>();

  public List<String> ran() {
    return ran;
  }

  @Tool
  public String whoami() {
    return note(SecurityContextHolder.getContext().getAuthentication().getName());
  }

  @Tool
  public String refund(int amount) {
    return note("refunded " + amount);
  }

  @Tool(returnDirect = true)
  public String receipt(int amount) {
    return note("receipt for " + amount);
  }

  @Tool
  public String purge(boolean force) {
    return note("purged " + force);
  }

  @Tool
  public String payroll() {
    return note("payroll");
  }

  @Tool
  public String report() {
    return note("report");
  }

  @Tool
  public String fail() {
    throw new IllegalStateException("Out of stock");
  }

  @Tool
  @PolicyCheck(command = "#line")
  public String exec(String line) {
    return note("ran " + line);
  }

  @Tool
  @PolicyCheck(risk = RiskLevel.HIGH)
  public String deploy(String version) {
    return note("deployed " + version);
  }

  @Tool
  @PolicyCheck(action = "order:cancel")
  public String cancel() {
    return note("cancelled");
  }

  @Tool
  @PolicyCheck(action = "order:cancel", resource = "@shopTools.order(#id)")
  public String reopen(int id) {
    return note("reopened");
  }

  public Object order(int id) {
    throw new IllegalArgumentException("There is no order " + id);
  }

  private String note(String result) {
    ran.add(result);
    return result;
  }
}
