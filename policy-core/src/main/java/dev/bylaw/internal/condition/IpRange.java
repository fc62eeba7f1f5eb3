package dev.bylaw.internal.condition;

import dev.bylaw.internal.syntax.Messages;

/** A range of IPv4 or IPv6 addresses. */
public final class IpRange {
  private final IpAddress network;
  private final int bits;

  private IpRange(IpAddress network, int bits) {
    this.network = network;
    this.bits = bits;
  }

  /** Whether the address is in the range; throws IllegalArgumentException for a bad range. */
  public static Condition contains(String cidr, Operand address) {
    String[] parts = cidr.split("/", 2);
    IpAddress network = IpAddress.parse(parts[0]);
    int most = network == null ? 0 : network.bits();
    int bits =
        parts.length == 1 ? most : parts[1].matches("\\d{1,3}") ? Integer.parseInt(parts[1]) : -1;
    if (network == null || bits < 0 || bits > most) {
      throw new IllegalArgumentException(
          Messages.quote(cidr) + " is no IP address or range; write it like '192.0.2.0/24'");
    }
    return TextConditions.onText(address, new IpRange(network, bits)::test);
  }

  private Truth test(DecisionState state, String text) {
    if (text.isEmpty()) {
      return Truth.FALSE;
    }
    IpAddress address = IpAddress.parse(text);
    return address == null
        ? state.undecided("request.remoteIp is not an IP address")
        : Truth.of(address.isIn(network, bits));
  }
}
