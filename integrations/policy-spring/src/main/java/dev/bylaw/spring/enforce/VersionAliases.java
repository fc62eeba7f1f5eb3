package dev.bylaw.spring.enforce;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.Outcome;
import dev.bylaw.PolicyEngine;
import dev.bylaw.PolicyPrincipal;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The other spellings of a path's API version, which reach the same handler. A condition or a
 * stored policy may use any of them.
 *
 * <p>They need not be allowed, or a policy would have to list them all. One refuses the call only
 * if the policies single it out: that is, if they treat it worse than a version that nobody names,
 * spelt in the same style.
 *
 * @param before the path up to the version
 * @param after the path from its end
 */
public record VersionAliases(String before, List<String> spellings, String after) {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final String UNNAMED = "9876";

  /** Returns the denial that the call meets under another spelling, if any. Takes no permit. */
  static @Nullable Decision denial(PolicyEngine engine, PolicyPrincipal principal, Call call) {
    if (!((call instanceof Action action ? action.request() : call) instanceof RoutedRequest routed)
        || routed.aliases() == null) {
      return null;
    }
    VersionAliases aliases = routed.aliases();
    for (String spelling : aliases.spellings()) {
      Decision named = engine.preview(principal, aliases.respell(call, routed, spelling));
      if (named.outcome() == Outcome.DENY) {
        String other = NUMBER.matcher(spelling).replaceAll(UNNAMED);
        Decision unnamed = engine.preview(principal, aliases.respell(call, routed, other));
        String deny = named.by();
        if (unnamed.outcome() != Outcome.DENY || (deny != null && !deny.equals(unnamed.by()))) {
          return named;
        }
      }
    }
    return null;
  }

  private Call respell(Call call, RoutedRequest routed, String spelling) {
    RoutedRequest request =
        new RoutedRequest(routed.sent(), before + spelling + after, routed.ignoresPathCase(), null);
    return call instanceof Action action
        ? new Action(action.name(), action.resource(), request)
        : request;
  }
}
