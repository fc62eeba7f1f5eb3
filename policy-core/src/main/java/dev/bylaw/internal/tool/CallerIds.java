package dev.bylaw.internal.tool;

import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.Messages;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads agents, channels and senders. They are compared exactly, so a regex would match nobody. */
final class CallerIds {
  private static final String NO_ID =
      "\\A[\\s^]|[\\s$]\\z|\\p{Cf}|\\p{Cc}|\\A\\(.*\\|.*\\)\\z|\\.\\+\\z|\\\\[dw][+{]|]\\+";

  /**
   * An identity provider's ids hold bars and commas, as {@code auth0|7} and {@code cn=a,o=b} do.
   */
  private static final Pattern NO_SENDER = Pattern.compile(NO_ID + "|\\A[^=]*,[^=]*\\z");

  private static final Pattern NO_NAME = Pattern.compile(NO_ID + "|[|,]");

  private CallerIds() {}

  static Set<String> senders(Fields match) {
    return read(match, "senderIds", NO_SENDER);
  }

  /** Reads agents or channels. */
  static Set<String> names(Fields fields, String key) {
    return read(fields, key, NO_NAME);
  }

  private static Set<String> read(Fields fields, String key, Pattern refused) {
    Set<String> ids = fields.ids(key);
    for (String id : ids.stream().filter(refused.asPredicate()).sorted().toList()) {
      fields.error(
          key,
          Messages.quote(id)
              + " is compared exactly, and is no regex or list; write ids as [a, b], without blanks around them");
    }
    return ids;
  }
}
