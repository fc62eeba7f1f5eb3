package dev.bylaw;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a tool call needs approval, and whose. A call runs once each of its needs is met.
 *
 * @param rule the rule or limit that asks; null for a default, or a command that cannot be read
 * @param count how many different people must approve
 */
public record ApprovalNeed(@Nullable String rule, String reason, By by, int count) {

  /** Who approves. */
  public enum By {
    /** Anyone whom the policies let decide, except the call's sender. */
    OTHERS,

    /** The call's sender, and nobody else. */
    CALLER
  }

  /** Returns the need of one person other than the sender. */
  public static ApprovalNeed usual(@Nullable String rule, String reason) {
    return new ApprovalNeed(rule, reason, By.OTHERS, 1);
  }

  /** Whether these people, who are all different, meet the need for a call of this sender. */
  public boolean isMetBy(Collection<String> approvers, String senderId) {
    boolean confirmed = approvers.contains(senderId);
    return by == By.CALLER ? confirmed : approvers.size() - (confirmed ? 1 : 0) >= count;
  }
}
