package dev.bylaw.internal.condition;

import static dev.bylaw.PolicyPrincipal.FACTOR_PREFIX;

import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that some conditions say of how, and how long ago, the caller has signed in.
 *
 * @param factors without their prefix
 * @param levels the values with which the claim {@code acr} is compared
 * @param methods the same for {@code amr}
 * @param ages the durations in conditions that read the time of a factor, or {@code auth_time}
 */
public record SignInDemands(
    NavigableSet<String> factors,
    NavigableSet<String> levels,
    NavigableSet<String> methods,
    NavigableSet<Duration> ages,
    boolean authTime) {
  public static final String LEVEL = "acr";
  public static final String METHODS = "amr";
  public static final String AUTH_TIME = "auth_time";

  /** What can stand in a challenge's list of values. */
  private static final Pattern WORD = Pattern.compile("[!#-\\[\\]-~]{1,200}");

  public static SignInDemands of(Collection<Expr> conditions) {
    SignInDemands found =
        new SignInDemands(
            new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), false);
    boolean authTime = false;
    for (Expr condition : conditions) {
      List<Expr> nodes = condition.nodes();
      nodes.forEach(found::add);
      boolean readsAuthTime = nodes.stream().anyMatch(node -> isClaim(node, AUTH_TIME));
      if (readsAuthTime || nodes.stream().anyMatch(node -> node.reads(Expr.Name.FACTOR))) {
        literals(nodes)
            .filter(Duration.class::isInstance)
            .forEach(it -> found.ages.add((Duration) it));
      }
      authTime |= readsAuthTime;
    }
    return new SignInDemands(found.factors, found.levels, found.methods, found.ages, authTime);
  }

  public boolean isEmpty() {
    return factors.isEmpty() && levels.isEmpty() && methods.isEmpty() && !authTime;
  }

  public SignInDemands and(SignInDemands other) {
    return other.isEmpty()
        ? this
        : new SignInDemands(
            union(factors, other.factors),
            union(levels, other.levels),
            union(methods, other.methods),
            union(ages, other.ages),
            authTime || other.authTime);
  }

  private void add(Expr node) {
    String text = node.literalText();
    if (text != null && text.startsWith(FACTOR_PREFIX)) {
      factors.add(text.substring(FACTOR_PREFIX.length()));
    } else if (node instanceof Expr.Name name && name.reads(Expr.Name.FACTOR)) {
      factors.add(name.keys().get(0));
    }
    for (Expr operand : node.operands()) {
      Expr origin =
          operand.is(Operator.Value.LOWER_CASE)
              ? operand.operands().get(0).origin()
              : operand.origin();
      if (origin != null && (isClaim(origin, LEVEL) || isClaim(origin, METHODS))) {
        literals(node.nodes())
            .map(String::valueOf)
            .filter(WORD.asMatchPredicate())
            .forEach((isClaim(origin, LEVEL) ? levels : methods)::add);
      }
    }
  }

  private static boolean isClaim(Expr node, String claim) {
    return node instanceof Expr.Name name
        && name.reads(Expr.Name.CLAIM)
        && name.keys().equals(List.of(claim));
  }

  private static Stream<Object> literals(List<Expr> nodes) {
    return nodes.stream()
        .flatMap(node -> Stream.ofNullable(node instanceof Expr.Literal it ? it.value() : null));
  }

  private static <T> NavigableSet<T> union(NavigableSet<T> one, NavigableSet<T> other) {
    NavigableSet<T> both = new TreeSet<>(one);
    both.addAll(other);
    return both;
  }
}
