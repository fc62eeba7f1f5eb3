package dev.bylaw.internal.condition;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.NumberUtils;
import org.springframework.util.StringUtils;

/** What Spring's converters make of a request's text, spelt as a policy would spell it. */
final class Conversions {
  private static final List<List<String>> BOOLEANS =
      List.of(
          List.of("1", "true", "on", "yes", "True", "TRUE"),
          List.of("0", "false", "off", "no", "False", "FALSE"));
  private static final Pattern HEXADECIMAL = Pattern.compile("-?(0[xX]|#)\\p{XDigit}{1,32}");

  /** Java reads groups of any length, so {@code 1-2-3-4-5} is a UUID too. */
  private static final Pattern UUID_GROUPS =
      Pattern.compile("\\+?\\p{XDigit}{1,15}(-\\+?\\p{XDigit}{1,15}){4}");

  private static final int LONGEST_UUID = 36;
  private static final int LARGEST_SCALE = 40;

  private Conversions() {}

  /** The text as a boolean, number, UUID or enum constant, or else as the items of a list. */
  static List<String> of(String text) {
    if (text.indexOf(',') < 0) {
      List<String> readings = ofSingle(text.strip());
      return readings.size() == 1 && readings.get(0).equals(text) ? List.of() : readings;
    }
    List<String> readings = new ArrayList<>(List.of(text));
    for (String item : text.split(",", -1)) {
      readings.addAll(ofSingle(item.strip()));
    }
    return readings;
  }

  /** For a word that spells a boolean, one of the same shape that means nothing; otherwise null. */
  static @Nullable String nonsenseLike(String word) {
    return BOOLEANS.stream().anyMatch(spellings -> spellings.indexOf(word) > 0)
        ? word.replaceAll("[a-z]", "q").replaceAll("[A-Z]", "Q")
        : null;
  }

  /** Whether a converter would make this boolean or UUID of the text. */
  static boolean yields(String text, Object value) {
    return (value instanceof Boolean || value instanceof UUID)
        && ofSingle(text.strip()).contains(value.toString());
  }

  private static List<String> ofSingle(String text) {
    String number = number(StringUtils.trimAllWhitespace(text));
    String word = number != null ? number : text.toLowerCase(Locale.ROOT);
    for (List<String> spellings : BOOLEANS) {
      if (spellings.contains(word)) {
        return spellings;
      }
    }
    if (number != null) {
      return List.of(number);
    }
    if (text.length() <= LONGEST_UUID
        && text.indexOf('-') > 0
        && UUID_GROUPS.matcher(text).matches()) {
      String uuid = UUID.fromString(text).toString();
      return List.of(uuid, uuid.toUpperCase(Locale.ROOT));
    }
    return List.of(text);
  }

  private static @Nullable String number(String text) {
    if (!text.isEmpty()
        && !Character.isLetter(text.charAt(0))
        && HEXADECIMAL.matcher(text).matches()) {
      return NumberUtils.parseNumber(text, BigInteger.class).toString();
    }
    return Values.number(text) instanceof BigDecimal decimal
            && Math.abs((long) decimal.scale()) <= LARGEST_SCALE
        ? decimal.stripTrailingZeros().toPlainString()
        : null;
  }
}
