package dev.bylaw.internal.language;

import dev.bylaw.internal.syntax.Messages;
import java.util.Collection;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.ast.Assign;
import org.springframework.expression.spel.ast.BeanReference;
import org.springframework.expression.spel.ast.ConstructorReference;
import org.springframework.expression.spel.ast.OperatorBetween;
import org.springframework.expression.spel.ast.Projection;
import org.springframework.expression.spel.ast.Selection;
import org.springframework.expression.spel.ast.TypeReference;
import org.springframework.expression.spel.ast.VariableReference;
import org.springframework.util.StringUtils;

/** Leads from what SpEL, Java or another policy language would say to how it is said here. */
final class Hints {
  private static final String LOOP =
      "test the items with any or all, as in shares.any(s, s.userId == principal.id)";
  private static final String TIME =
      "the time is now(), as in resource.expiresAt > now() + duration('1h')";

  /** By a regex for the names of methods and functions. */
  private static final Map<String, String> CALLS =
      Map.ofEntries(
          Map.entry(
              "stream|filter|find|map|exists|some|every|none|forEach|(any|all|none)Match", LOOP),
          Map.entry(
              "get|getOrDefault",
              "look a key up as in members[principal.id], with ?: for a default"),
          Map.entry("has|hasKey|keySet", "write containsKey(key), or compare with null"),
          Map.entry("equals", "compare with =="),
          Map.entry("equalsIgnoreCase", "write a.toLowerCase() == 'b'"),
          Map.entry("isPresent|isNull|isNotNull", "compare with null"),
          Map.entry("isNotEmpty", "write not list.isEmpty()"),
          Map.entry("intersects?|overlaps?", "write containsAny"),
          Map.entry("isBefore|isAfter|before|after|compareTo", "order times with < and >"),
          Map.entry("(plus|minus)\\w*", "add to a time as in now() + duration('24h')"),
          Map.entry("today|time|timestamp|date|datetime|currentTime\\w*", TIME),
          Map.entry(
              "hasPermission|can|allowed|isAllowed|isPermitted",
              "ask about another action as in permitted('folder:read', resource.folder)"),
          Map.entry("isAnonymous", "write not authenticated"),
          Map.entry("isRememberMe", "write authenticated and not fullyAuthenticated"));

  private static final Pattern GETTER = Pattern.compile("(?:get|is)(\\p{Lu}\\w*)");
  private static final Pattern TEXT = Pattern.compile("'[^']*+'|\"[^\"]*+\"");
  private static final Pattern LAMBDA = Pattern.compile("->|=>");
  private static final Pattern IN = Pattern.compile("\\s(?i:in)\\s");

  private Hints() {}

  /** Returns the name if expressions have such a method. */
  static String knownMethod(String name) {
    if (ExpressionCalls.METHODS.contains(name)) {
      return name;
    }
    Matcher getter = GETTER.matcher(name);
    if (ofCall(name) == null
        && getter.matches()
        && Messages.closest(name, ExpressionCalls.METHODS) == null) {
      String property = StringUtils.uncapitalizeAsProperty(getter.group(1));
      throw new IllegalArgumentException(
          "unknown method " + Messages.quote(name) + "; read the property, as in ." + property);
    }
    throw unknown("method", name, ExpressionCalls.METHODS);
  }

  static IllegalArgumentException unknown(String what, String name, Collection<String> known) {
    String hint = ofCall(name);
    return new IllegalArgumentException(
        hint == null
            ? Messages.unknown(what, name, known)
            : "unknown " + what + " " + Messages.quote(name) + "; " + hint);
  }

  private static @Nullable String ofCall(String name) {
    return CALLS.entrySet().stream()
        .filter(it -> name.matches(it.getKey()))
        .map(Map.Entry::getValue)
        .findAny()
        .orElse(null);
  }

  /** For a word that starts no name; null if nothing better can be said than which ones do. */
  static @Nullable String ofWord(String word, @Nullable String closestOwn) {
    if (closestOwn != null) {
      return "did you mean " + Messages.quote(closestOwn) + "?";
    }
    return word.equals("now") || word.equals("today") ? TIME : null;
  }

  /** What to add to the parser's own complaint about an expression. */
  static String ofUnparsed(String expression) {
    String code = TEXT.matcher(expression).replaceAll("''");
    if (code.indexOf('\u00a0') >= 0) {
      return "; replace the no-break space with a plain one";
    }
    if (LAMBDA.matcher(code).find()) {
      return "; there are no lambdas, so " + LOOP;
    }
    return IN.matcher(code).find() ? "; for 'x in list', write list.contains(x)" : "";
  }

  static IllegalArgumentException unsupported(SpelNode node) {
    String fix =
        "it has names, literals, lists, operators and a few functions, and a PolicyExtension can add more";
    if (node instanceof Assign) {
      fix = "compare with ==";
    } else if (node instanceof VariableReference) {
      fix =
          node.toStringAST().equals("#this")
              ? LOOP
              : "a method's parameters are resource.* or arguments.*";
    } else if (node instanceof Selection || node instanceof Projection) {
      fix = LOOP;
    } else if (node instanceof OperatorBetween) {
      fix = "write x >= low and x <= high";
    } else if (node instanceof BeanReference) {
      fix = "a PolicyExtension makes a bean's method a function";
    } else if ((node instanceof TypeReference || node instanceof ConstructorReference)
        && node.toStringAST().matches(".*(Date|Time|Instant|Duration).*")) {
      fix = TIME;
    }
    return new IllegalArgumentException(
        Messages.quote(node.toStringAST()) + " is not part of the language; " + fix);
  }
}
