package dev.bylaw.internal.condition;

import dev.bylaw.internal.condition.Operand.Reader;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.support.IpAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions on URLs, addresses and file paths. Neither asks the network or the file system. */
public final class Locators {
  /** A host whose last label is a number is an address to browsers, curl and {@code inet_aton}. */
  private static final Pattern ENDS_IN_NUMBER = Pattern.compile("(.*\\.)?([0-9]+|0x[0-9a-f]*)");

  /** A tool may take these for a home folder, a variable, a drive or a URL. */
  private static final Pattern NOT_PLAINLY_RELATIVE = Pattern.compile("[~$%\\s]|[^/]*:|\\z");

  private Locators() {}

  /** The host of an absolute URL: in lower case, and without the final dot that DNS ignores. */
  static Reader host(Operand url) {
    return state -> {
      Object value = url.value(state);
      String text = Values.text(value);
      state.spendOnNodes(text == null ? 0 : text.length());
      String host = hostOf(text);
      if (host == null) {
        return url.unknown(state, value, "an absolute URL");
      }
      return isUsual(host)
          ? host
          : url.unknown(state, value, "a URL whose address is spelt in the usual way");
    };
  }

  /**
   * Clients disagree on which address {@code 010.0.0.1} is, and a policy lists only one spelling.
   */
  public static boolean isUsual(String host) {
    if (!host.startsWith("[") && !ENDS_IN_NUMBER.matcher(host).matches()) {
      return true;
    }
    IpAddress address = IpAddress.parse(host);
    return address != null && host.equals(spell(address));
  }

  /** The one spelling of an address that {@link #host} yields. */
  public static String spell(IpAddress address) {
    return address.bits() > 32 ? "[" + address.shortForm() + "]" : address.shortForm();
  }

  private static @Nullable String hostOf(@Nullable String url) {
    try {
      URI uri = url == null ? null : new URI(url);
      if (uri == null || !uri.isAbsolute() || uri.getHost() == null) {
        return null;
      }
      String host = uri.getHost().toLowerCase(Locale.ROOT);
      return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    } catch (URISyntaxException e) {
      return null;
    }
  }

  static Condition inNetwork(Operand address, Operator.InNetwork range) {
    return TextConditions.onText(
        address,
        (state, text) -> {
          if (text.isEmpty()) {
            return Truth.FALSE;
          }
          IpAddress parsed = IpAddress.parse(text);
          return parsed == null
              ? state.undecided(address + " is not an IP address")
              : Truth.of(parsed.isIn(range.network(), range.bits()));
        });
  }

  /** Whether a path is the folder or inside it. The file system is not asked, so links are not. */
  static Condition isUnder(Operand path, Operand folder) {
    return state -> {
      String inner = pathOf(path, state);
      String outer = pathOf(folder, state);
      if (inner == null || outer == null) {
        return Truth.UNDECIDED;
      }
      List<String> starts = state.folders().isEmpty() ? List.of("") : state.folders();
      List<String> around = resolve(starts.getFirst(), outer);
      int inside = 0;
      for (String start : starts) {
        List<String> names = resolve(start, inner);
        if (names.size() >= around.size() && names.subList(0, around.size()).equals(around)) {
          inside++;
        }
      }
      return inside == 0 || inside == starts.size()
          ? Truth.of(inside > 0)
          : state.undecided(path + " depends on the folder in which the tool runs");
    };
  }

  /** Windows would take a backslash for a separator, and C would end the path at a NUL. */
  private static @Nullable String pathOf(Operand operand, DecisionState state) {
    Object value = operand.value(state);
    String path = Values.text(value);
    if (path == null
        || path.indexOf('\\') >= 0
        || path.indexOf('\0') >= 0
        || (!path.startsWith("/")
            && (state.folders().isEmpty() || NOT_PLAINLY_RELATIVE.matcher(path).lookingAt()))) {
      operand.undecided(state, value, "an absolute path");
      return null;
    }
    return path;
  }

  private static List<String> resolve(String start, String given) {
    String path = given.startsWith("/") ? given : start + "/" + given;
    List<String> names = new ArrayList<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..") && !names.isEmpty()) {
        names.remove(names.size() - 1);
      } else if (!name.isEmpty() && !name.equals(".") && !name.equals("..")) {
        names.add(name);
      }
    }
    return names;
  }
}
