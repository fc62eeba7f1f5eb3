package dev.bylaw.internal.language;

import static dev.bylaw.internal.language.Periods.LONGEST;

import dev.bylaw.RateLimitStore;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.syntax.Digest;
import dev.bylaw.internal.syntax.Fields;
import dev.bylaw.internal.syntax.InvalidInput;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the four limiter types, and gives each limiter the id under which it is counted. */
final class LimiterReader {
  static final List<String> KEYS =
      List.of("permitsPerSecond", "permits", "per", "burst", "windowSeconds", "strictFailure");
  static final List<String> GROUPED_KEYS =
      Stream.concat(KEYS.stream(), Stream.of("part", "expireAfterAccessSecond")).toList();

  private static final Pattern RATE =
      Pattern.compile("(?=\\.?\\d)\\d{0,20}(\\.\\d{1,20})?([eE][-+]?\\d{1,2})?");

  private final RateLimitStore store;

  /** Tells apart the limiters of one rule, and those of rules that are spelt alike. */
  private final Map<String, Integer> limitersByOwner = new HashMap<>();

  LimiterReader(RateLimitStore store) {
    this.store = store;
  }

  Operator read(String type, Fields fields, boolean grouped, String owner, int keys) {
    if (type.startsWith("redis") && !store.shared()) {
      fields.error(
          "permits",
          "'%s' needs the shared store; set policy.rate-limit.store=redis, or use the limiter without 'redis' in its name"
              .formatted(type));
    }
    if (grouped) {
      // A bucket is forgotten once it is full again. Any earlier would reset its limit, and any
      // later would change nothing, so this setting is only checked.
      fields.optional("expireAfterAccessSecond", Node::positive);
    }
    boolean perSecond = fields.has("permitsPerSecond");
    if (perSecond == fields.has("permits") || perSecond == fields.has("per")) {
      throw new IllegalArgumentException(
          "'" + type + "' needs either 'permitsPerSecond', or 'permits' and 'per'");
    }
    if (fields.has("windowSeconds") && (fields.has("burst") || !perSecond)) {
      fields.error(
          "windowSeconds",
          "'windowSeconds' goes with 'permitsPerSecond', and takes the place of 'burst'");
    }
    Integer burst = fields.optional("burst", Node::positive);
    BigDecimal window = BigDecimal.valueOf(fields.optional("windowSeconds", Node::positive, 1));
    boolean strict = fields.optional("strictFailure", Node::bool, false);
    Duration per = fields.optional("per", Periods::read);
    String rateKey = perSecond ? "permitsPerSecond" : "permits";
    BigDecimal rate = InvalidInput.unlessReported(fields.optional(rateKey, LimiterReader::rate));
    // 0.25 a second is 25 in 100 seconds.
    int scale = Math.max(0, rate.scale());
    long permits = rate.movePointRight(scale).longValueExact();
    Duration period =
        (perSecond ? Duration.ofSeconds(1) : InvalidInput.unlessReported(per))
            .multipliedBy(BigInteger.TEN.pow(scale).longValueExact());
    long capacity = burst != null ? burst : Math.max(1, rate.multiply(window).longValue());
    Duration each = period.dividedBy(permits);
    if (each.isZero()
        || period.compareTo(LONGEST) > 0
        || each.compareTo(LONGEST.dividedBy(capacity)) > 0) {
      throw new IllegalArgumentException(
          "the rate is out of range: at most a permit a nanosecond, and a bucket must fill within 100 years");
    }
    String id =
        new Digest().add(owner).add("#" + limitersByOwner.merge(owner, 1, Integer::sum)).hex(16);
    var limit = new RateLimitStore.Limit(id, capacity, permits, period, strict, keys);
    return new Operator.RateLimit(limit, store.buckets(limit), each);
  }

  private static BigDecimal rate(Node node) {
    String text = node.text();
    boolean numeric = RATE.matcher(text).matches();
    BigDecimal rate = numeric ? new BigDecimal(text).stripTrailingZeros() : BigDecimal.ZERO;
    if (rate.signum() <= 0 || rate.scale() > 9 || rate.precision() - rate.scale() > 9) {
      throw node.error(
          "expected a number of permits above zero, with up to nine digits on each side of its point, but found "
              + Messages.quote(text));
    }
    return rate;
  }
}
