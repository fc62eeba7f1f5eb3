package dev.bylaw.internal.condition;

import dev.bylaw.Request;
import dev.bylaw.internal.condition.Operand.Reader;
import dev.bylaw.internal.condition.Operand.Unknown;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;

/** Reads a request's headers, parameters and cookies, where there is just one way to. */
final class RequestValues {
  /** The headers that Spring never binds to a form object. */
  private static final Set<String> UNBOUND_HEADERS =
      Set.of(
          "accept",
          "authorization",
          "connection",
          "cookie",
          "from",
          "host",
          "origin",
          "priority",
          "range",
          "referer",
          "upgrade");

  private RequestValues() {}

  static Reader header(String name) {
    return single("header", Request::headers, name);
  }

  static Reader cookie(String name) {
    return single("cookie", Request::cookies, name);
  }

  static Reader query(String name) {
    Reader exact = single("query parameter", Request::query, name);
    String property = withoutQuotes(name);
    return state -> {
      Object value = exact.value(state);
      Request request = state.request();
      if (request != null && isSentOtherwise(state, request, name, property, value != null)) {
        state.undecided(
            "the query parameter " + name + " was sent under another name that Spring binds to it");
        return Unknown.UNDECIDED;
      }
      return value;
    };
  }

  /** A handler might read either of several values, so none of them is the one to judge. */
  private static Reader single(
      String kind, BiFunction<Request, String, List<String>> reader, String name) {
    return state -> {
      Request request = state.request();
      List<String> values = request == null ? List.of() : reader.apply(request, name);
      if (values.size() > 1) {
        state.undecided("the " + kind + " " + name + " was sent with several values");
        return Unknown.UNDECIDED;
      }
      return values.isEmpty() ? null : values.get(0);
    };
  }

  /** A checkbox's marker {@code _name} and a header count only where the parameter is absent. */
  private static boolean isSentOtherwise(
      DecisionState state, Request request, String name, String property, boolean present) {
    for (String sent : request.queryNames()) {
      state.work().spend(8 + sent.length() / 8);
      state.spendOnNodes(8);
      boolean prefixed = sent.startsWith("!") || (!present && sent.startsWith("_"));
      if (!sent.equals(name)
          && (bindsTo(property, sent) || (prefixed && bindsTo(property, sent.substring(1))))) {
        return true;
      }
    }
    if (!present) {
      for (String header : request.headerNames()) {
        state.work().spend(8 + header.length() / 8);
        if (header.replace("-", "").equalsIgnoreCase(name)
            && !UNBOUND_HEADERS.contains(header.toLowerCase(Locale.ROOT))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Such as {@code Role}, {@code role[]}, {@code role[0]} and {@code role.name} for {@code role}.
   */
  private static boolean bindsTo(String property, String sent) {
    String path = withoutQuotes(sent);
    return leadsInto(property, path) || (property.endsWith("]") && bindsToList(property, path));
  }

  /** The whole list, {@code role} or {@code role[]}, also supplies {@code role[0]}. */
  private static boolean bindsToList(String item, String path) {
    String list = item.substring(0, Math.max(0, item.lastIndexOf('[')));
    return item.endsWith("[]")
        ? leadsInto(list, path)
        : path.equalsIgnoreCase(list) || path.equalsIgnoreCase(list + "[]");
  }

  private static boolean leadsInto(String property, String path) {
    int end = property.length();
    return path.regionMatches(true, 0, property, 0, end)
        && (path.length() == end || path.charAt(end) == '[' || path.charAt(end) == '.');
  }

  /** Spring reads {@code map['key']} as {@code map[key]}. */
  private static String withoutQuotes(String path) {
    return path.replace("'", "").replace("\"", "");
  }
}
