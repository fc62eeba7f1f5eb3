package dev.bylaw.spring.webflux;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.server.ServerWebExchange;

/**
 * What has been decided of one exchange. Its filters run one after another, on changing threads.
 */
final class Passage {

  private static final String ATTRIBUTE = Passage.class.getName();

  /** Null unless the body may hold form fields. */
  final @Nullable FormExchange form;

  /** The exchange as it last passed a guard. */
  volatile ServerWebExchange exchange;

  /** Whether it is at a chain's own rules. */
  volatile boolean atRules;

  /** Whether Boot's rule that asks anyone to sign in has been left to the policies. */
  volatile boolean signInReplaced;

  /** Whether a refusal has been meant for a caller who has signed in. */
  volatile boolean signedIn;

  private volatile @Nullable ServerHttpRequest admitted;

  private Passage(ServerWebExchange exchange, @Nullable FormExchange form) {
    this.exchange = exchange;
    this.form = form;
  }

  static Passage begin(ServerWebExchange exchange, @Nullable FormExchange form) {
    Passage passage = new Passage(form != null ? form : exchange, form);
    exchange.getAttributes().put(ATTRIBUTE, passage);
    return passage;
  }

  /** An exchange that has not come through the filters has no way to replay its form. */
  static Passage of(ServerWebExchange exchange, FormLimits limits) {
    Passage passage = exchange.getAttribute(ATTRIBUTE);
    return passage != null ? passage : begin(exchange, FormExchange.unreadable(exchange, limits));
  }

  void admit(ServerWebExchange target) {
    exchange = target;
    admitted = target.getRequest();
  }

  /** Whether the exchange has already been let through to this target. */
  boolean wasAdmittedTo(ServerWebExchange target) {
    ServerHttpRequest earlier = admitted;
    if (earlier == null) {
      return false;
    }
    ServerHttpRequest request = target.getRequest();
    return earlier.getMethod().equals(request.getMethod())
        && earlier.getPath().equals(request.getPath())
        && Objects.equals(earlier.getURI().getRawQuery(), request.getURI().getRawQuery());
  }
}
