package dev.bylaw.internal.condition;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises text that a host, an address or a method can never equal. */
public final class ValueSlips {
  private static final Pattern HOST =
      Pattern.compile("host\\(.*\\)|request\\.(origin|referer)\\.host");
  private static final Pattern MORE_THAN_A_HOST = Pattern.compile("[/*]|^[^:]*:\\d+$|]:");
  private static final Pattern RANGE = Pattern.compile("[/*]");
  private static final Pattern SEVERAL = Pattern.compile("[,|\\s]");

  private ValueSlips() {}

  /** What is wrong, as words that follow the quoted text; null if nothing is. */
  public static @Nullable String of(Operand subject, String text) {
    String name = subject.toString();
    if (name.equals("request.remoteIp") && RANGE.matcher(text).find()) {
      return " is no address; test a range with hasIpAddress";
    }
    if (name.equals("request.method") && SEVERAL.matcher(text).find()) {
      return " is not one method; write {'PUT', 'DELETE'}.contains(request.method)";
    }
    return subject.shape() == Operand.Shape.CASELESS && HOST.matcher(name).matches()
        ? ofHost(text)
        : null;
  }

  private static @Nullable String ofHost(String text) {
    IpAddress address = IpAddress.parse(text);
    if (address != null && !Locators.spell(address).equalsIgnoreCase(text)) {
      return " is not how a host is spelt; write '" + Locators.spell(address) + "'";
    }
    return MORE_THAN_A_HOST.matcher(text).find()
        ? " can never match, because a host has no scheme, port, path or wildcard"
        : null;
  }
}
