package dev.bylaw.internal.expr;

import dev.bylaw.PolicyExtension;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.RateLimitStore;
import dev.bylaw.internal.path.SpringPattern;
import dev.bylaw.internal.path.Template;
import dev.bylaw.internal.regex.Regex;
import dev.bylaw.internal.support.IpAddress;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a node does with its operands. Whatever must be compiled, such as a regex, already is. */
public sealed interface Operator {

  /** An operator that comes to true, false or undecided. The others come to a value. */
  sealed interface Test extends Operator {}

  enum Connective implements Test {
    NOT,
    AND,
    OR
  }

  /** A test of the first operand against the others. A literal that is to be equalled is second. */
  record Comparison(Relation relation, boolean ignoreCase) implements Test {}

  enum Relation {
    EQUALS,
    /** Equals one of the other operands. */
    IN,
    /** Membership in a list, or a search in text. */
    CONTAINS,
    /** The same for a claim, in whose text only a whole item counts. */
    CONTAINS_ITEM,
    STARTS_WITH,
    ENDS_WITH
  }

  enum Order implements Test {
    LESS,
    AT_MOST,
    AT_LEAST,
    GREATER;

    /** Takes the result of comparing the left side with the right. */
    public boolean holds(int comparison) {
      return switch (this) {
        case LESS -> comparison < 0;
        case AT_MOST -> comparison <= 0;
        case AT_LEAST -> comparison >= 0;
        case GREATER -> comparison > 0;
      };
    }
  }

  /**
   * Whether a regex matches the whole operand.
   *
   * @param inAnyCase the regex to try on a path whose letter case the server ignores
   */
  record Matches(Regex regex, Regex inAnyCase) implements Test {}

  /** Whether the first operand matches a path pattern, whose holes the others fill. */
  record MatchesPath(String text, SpringPattern pattern, boolean decode, Regex.Trust trust)
      implements Test {}

  /** Whether the first operand is a path in the folder that the second names. */
  record IsUnder() implements Test {}

  /** Whether the operand is an address whose first bits are the network's. */
  record InNetwork(IpAddress network, int bits) implements Test {}

  /**
   * Whether the second operand holds for any, or for all, of the items of the first.
   *
   * @param variable the name of the {@link Item} that stands for each
   */
  record Quantifier(boolean all, String variable) implements Test {}

  /** A test of the list or map that is the first operand. */
  enum Content implements Test {
    CONTAINS_ANY,
    CONTAINS_ALL,
    CONTAINS_KEY,
    IS_EMPTY
  }

  /** Whether the statements let the caller do this action to the operand. */
  record Permitted(String action) implements Test {
    public static final int MOST_LEVELS = 32;
  }

  /** A test of who the caller is. */
  enum Caller implements Test {
    AUTHENTICATED,
    FULLY_AUTHENTICATED,
    HAS_ROLE,
    HAS_AUTHORITY
  }

  /** Whether the caller's tenant is of this kind. */
  enum TenantKind implements Test {
    DEFAULT,
    PLATFORM,
    USER;

    public static TenantKind of(String tenantId) {
      return switch (tenantId) {
        case PolicyPrincipal.DEFAULT_TENANT -> DEFAULT;
        case PolicyPrincipal.PLATFORM_TENANT -> PLATFORM;
        default -> USER;
      };
    }
  }

  /**
   * A span of time, days of the week and hours of the day, in a zone. Ends are exclusive. The day
   * is the one on the clock, also in the part of a window that is past midnight.
   *
   * @param days empty for every day
   * @param to at or before {@code from} for a window that reaches or crosses midnight
   */
  record TimeWindow(
      Instant notBefore,
      Instant notAfter,
      Set<DayOfWeek> days,
      LocalTime from,
      LocalTime to,
      ZoneId zone)
      implements Test {
    public boolean contains(Instant now) {
      LocalDateTime local = LocalDateTime.ofInstant(now, zone);
      boolean started = !local.toLocalTime().isBefore(from);
      boolean ended = !local.toLocalTime().isBefore(to);
      return !now.isBefore(notBefore)
          && now.isBefore(notAfter)
          && (days.isEmpty() || days.contains(local.getDayOfWeek()))
          && (from.isBefore(to) ? started && !ended : started || !ended);
    }
  }

  /**
   * True while a bucket has a permit. An operand, if there is one, picks the bucket.
   *
   * @param period how long a caller whose operand is undecided is told to wait
   */
  record RateLimit(RateLimitStore.Limit limit, RateLimitStore.Buckets buckets, Duration period)
      implements Test {}

  /** An extension's condition or action type, with the text of its settings. */
  record CustomTest(String type, String settings, Predicate<PolicyExtension.Context> matcher)
      implements Test {}

  /** An extension's function. */
  record CustomFunction(String name, PolicyExtension.ExpressionFunction body) implements Operator {}

  enum Arithmetic implements Operator {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER
  }

  /**
   * The other built-in values: {@code {a, b}}, {@code a ?: b}, {@code a ? b : c}, and functions.
   */
  enum Value implements Operator {
    LIST,
    ELVIS,
    CHOICE,
    LOWER_CASE,
    SIZE,
    HOST,
    NOW,
    DURATION,
    /** {@code map[key]}. */
    ENTRY,
    /** What {@code ?.} makes: null if the first operand is, and otherwise the second. */
    UNLESS_NULL
  }

  /** The item that the innermost {@link Quantifier} with this variable has come to. */
  record Item(String variable, Expr.@Nullable Name origin) implements Operator {}

  /** Follows keys into an operand that is no name. */
  record Field(List<String> keys) implements Operator {}

  /** Text whose holes the operands fill. */
  record Fill(Template template) implements Operator {}

  /** Undecided, in place of a name that the policy may not read. */
  record Withheld(String why) implements Operator {}
}
