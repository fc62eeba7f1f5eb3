package dev.bylaw.conversation;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call that was let run.
 *
 * @param number its place in the history, from 0
 * @param succeeded null until it has returned or failed
 * @param values the arguments and the parts of the result that policies read, by their paths, as
 *     JSON would hold them. A null says that there was no such value
 */
public record PastCall(
    long number,
    Account.Kind kind,
    Instant time,
    @Nullable Boolean succeeded,
    Map<String, @Nullable Object> values) {}
