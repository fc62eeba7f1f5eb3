package dev.bylaw.internal.support;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An IPv4 or IPv6 address. One that maps IPv4 into IPv6 is IPv4. No name is ever looked up. */
public final class IpAddress {
  private static final Pattern IPV6 =
      Pattern.compile("\\[?([0-9a-fA-F]*:[0-9a-fA-F:.]*)(%[\\w.-]+)?]?");
  private static final Pattern ZERO_GROUPS = Pattern.compile("(?:^|:)0(?::0)+(?::|$)");

  private final byte[] bytes;

  private IpAddress(byte[] bytes) {
    this.bytes = bytes;
  }

  /** Null if the text is no address. */
  public static @Nullable IpAddress parse(String text) {
    byte[] bytes = text.indexOf(':') < 0 ? parseIpv4(text) : parseIpv6(text);
    return bytes == null ? null : new IpAddress(bytes);
  }

  public int bits() {
    return bytes.length * 8;
  }

  /** Whether this is of the network's family, and starts with the same bits. */
  public boolean isIn(IpAddress network, int prefix) {
    int whole = prefix / 8;
    return bytes.length == network.bytes.length
        && Arrays.equals(bytes, 0, whole, network.bytes, 0, whole)
        && (prefix % 8 == 0
            || ((bytes[whole] ^ network.bytes[whole]) & 0xFF) >> (8 - prefix % 8) == 0);
  }

  /** What one subscriber holds: an IPv4 address, or the /64 in which they pick any IPv6 one. */
  public String subscriber() {
    return bytes.length == 4 ? longForm() : HexFormat.of().formatHex(bytes, 0, 8) + "/64";
  }

  /** As Java, and so a servlet container, writes it. */
  public String longForm() {
    try {
      return InetAddress.getByAddress(bytes).getHostAddress();
    } catch (UnknownHostException e) {
      throw new IllegalStateException("An address has 4 or 16 bytes", e);
    }
  }

  /** As RFC 5952 has people write it, with {@code ::} for the first longest run of zeros. */
  public String shortForm() {
    String text = longForm();
    return ZERO_GROUPS
        .matcher(text)
        .results()
        .max(Comparator.comparingInt(run -> run.group().replace(":", "").length()))
        .map(run -> text.substring(0, run.start()) + "::" + text.substring(run.end()))
        .orElse(text);
  }

  private static byte @Nullable [] parseIpv6(String text) {
    Matcher literal = IPV6.matcher(text);
    try {
      // In brackets, InetAddress parses or fails; it also gives a mapped IPv4 address as IPv4.
      return literal.matches()
          ? InetAddress.getByName("[" + literal.group(1) + "]").getAddress()
          : null;
    } catch (UnknownHostException e) {
      return null;
    }
  }

  /** InetAddress would look up what is not quite an address, and accept forms such as 127.1. */
  private static byte @Nullable [] parseIpv4(String text) {
    byte[] address = new byte[4];
    int at = 0;
    for (int part = 0; part < 4; part++) {
      int start = at;
      int value = 0;
      while (at < text.length()
          && at - start < 3
          && text.charAt(at) >= '0'
          && text.charAt(at) <= '9') {
        value = value * 10 + text.charAt(at++) - '0';
      }
      boolean ended = part == 3 ? at == text.length() : text.startsWith(".", at);
      if (at == start || value > 255 || !ended) {
        return null;
      }
      address[part] = (byte) value;
      at++;
    }
    return address;
  }
}
