package dev.bylaw.internal.tool;

import dev.bylaw.ApprovalNeed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a rule has to do with the conversation and with people, beyond its match and action.
 *
 * @param labelled the tools that have one of its labels; all, if it names none
 * @param need what it asks for, if it can ask for approval
 * @param remembered the name under which an answer is remembered, if one is
 */
record Terms(
    ToolNames labelled,
    @Nullable ApprovalNeed need,
    @Nullable String remembered,
    @Nullable Limit limit) {

  static final Terms NONE = new Terms(ToolNames.of(List.of()), null, null, null);

  boolean asks(ApprovalNeed.By approver) {
    return need != null && need.by() == approver;
  }
}
