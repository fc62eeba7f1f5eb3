package dev.bylaw.spring.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bylaw.RateLimitStore.Limit;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/**
 * One take or peek, as a script that Redis runs atomically.
 *
 * <p>A bucket is its debt, the time until it is full again, and when that was so. A permit adds one
 * interval to the debt, and there is a permit while the debt is within the tolerance. This is the
 * arithmetic of the local buckets, to the nanosecond.
 *
 * <ul>
 *   <li>The clock is the server's, so instances need not agree on the time. If it goes back, as it
 *       may in a failover, the bucket carries on from the new time with the debt that it had.
 *   <li>A time is a pair of seconds and nanoseconds. Lua's numbers are doubles, which count single
 *       nanoseconds for 104 days, and a bucket may take 100 years to fill.
 *   <li>The text is sent with every call. By its digest, a call would take a second round trip
 *       whenever the server has lost its script cache, as after a restart or a failover.
 *   <li>A key expires once its bucket is full, which is as good as having none. Whatever else it
 *       may hold reads as a full bucket too, since an error would count as an outage.
 * </ul>
 */
final class BucketScript {
  static final byte[] SOURCE =
      """
      local function add(s, ns, s2, ns2)
        local carry = math.floor((ns + ns2) / 1e9)
        return s + s2 + carry, ns + ns2 - carry * 1e9
      end
      local time = redis.call('TIME')
      local now = time[1] * 1e6 + time[2]
      local stored = tostring(redis.pcall('GET', KEYS[1]))
      local since, s, ns = stored:match('^(%d+) (%d+) (%d+)$')
      local passed = now - (since or now)
      local repaid = math.max(passed, 0)
      s, ns = add(s or 0, ns or 0, -math.floor(repaid / 1e6), -(repaid % 1e6) * 1e3)
      if s < 0 then s, ns = 0, 0 end
      local wait_s, wait_ns = add(s, ns, -ARGV[3], -ARGV[4])
      if wait_s < 0 then wait_s, wait_ns = 0, 0 end
      local taken = ARGV[5] == '1' and wait_s + wait_ns == 0
      if taken then s, ns = add(s, ns, ARGV[1], ARGV[2]) end
      if taken or passed < 0 then
        local bucket = string.format('%.0f %.0f %.0f', now, s, ns)
        redis.call('SET', KEYS[1], bucket, 'EX', string.format('%.0f', s + 2))
      end
      return {wait_s, wait_ns}
      """
          .getBytes(UTF_8);

  private final byte[][] arguments;

  private BucketScript(Limit limit, boolean take) {
    Duration interval = Duration.ofNanos(limit.period().toNanos() / limit.permits());
    Duration tolerance = interval.multipliedBy(limit.capacity() - 1);
    this.arguments =
        LongStream.of(
                interval.getSeconds(),
                interval.getNano(),
                tolerance.getSeconds(),
                tolerance.getNano(),
                take ? 1 : 0)
            .mapToObj(number -> Long.toString(number).getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  static BucketScript take(Limit limit) {
    return new BucketScript(limit, true);
  }

  static BucketScript peek(Limit limit) {
    return new BucketScript(limit, false);
  }

  /** How long it is until there is a permit, by the script's reply. */
  static Duration waitOf(List<Long> reply) {
    return Duration.ofSeconds(reply.get(0), reply.get(1));
  }

  byte[][] arguments() {
    return arguments;
  }
}
