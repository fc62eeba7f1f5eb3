package dev.bylaw.internal.condition;

import dev.bylaw.internal.syntax.Messages;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A range of IPv4 or IPv6 addresses. No name is ever looked up. */
public final class IpRange {
  private static final Pattern IPV6 =
      Pattern.compile("\\[?([0-9a-fA-F]*:[0-9a-fA-F:.]*)(%[\\w.-]+)?]?");

  private final byte[] network;
  private final int bits;

  private IpRange(byte[] network, int bits) {
    this.network = network;
    this.bits = bits;
  }

  /** Whether the address is in the range; throws IllegalArgumentException for a bad range. */
  public static Condition contains(String cidr, Operand address) {
    String[] parts = cidr.split("/", 2);
    byte[] network = parse(parts[0]);
    int most = network == null ? 0 : network.length * 8;
    int bits =
        parts.length == 1 ? most : parts[1].matches("\\d{1,3}") ? Integer.parseInt(parts[1]) : -1;
    if (network == null || bits < 0 || bits > most) {
      throw new IllegalArgumentException(
          Messages.quote(cidr) + " is no IP address or range; write it like '192.0.2.0/24'");
    }
    IpRange range = new IpRange(network, bits);
    return TextConditions.onText(address, range::test);
  }

  private Truth test(Frame frame, String text) {
    if (text.isEmpty()) {
      return Truth.FALSE;
    }
    byte[] address = parse(text);
    if (address == null) {
      return frame.undecided("request.remoteIp is not an IP address");
    }
    if (address.length != network.length) {
      return Truth.FALSE;
    }
    int whole = bits / 8;
    return Truth.of(
        Arrays.equals(address, 0, whole, network, 0, whole)
            && (bits % 8 == 0
                || ((address[whole] ^ network[whole]) & 0xFF) >> (8 - bits % 8) == 0));
  }

  private static byte @Nullable [] parse(String text) {
    if (text.indexOf(':') < 0) {
      return parseIpv4(text);
    }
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
