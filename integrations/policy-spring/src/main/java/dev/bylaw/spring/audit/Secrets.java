package dev.bylaw.spring.audit;

import static dev.bylaw.suite.CaseWriter.MASK;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Recognises secrets by the name that they stand under, or by their shape. It errs towards masking.
 * Text is cut to a fixed length first, which bounds the work that a caller can cause.
 */
final class Secrets {

  static final int MAX_TEXT = 8_192;
  private static final int MAX_REMEMBERED = 100;

  private static final List<String> WORDS =
      List.of(
          "password",
          "passwd",
          "passphrase",
          "pwd",
          "secret",
          "token",
          "credential",
          "authorization",
          "cookie",
          "apikey",
          "accesskey",
          "privatekey",
          "sessionid",
          "cardnumber",
          "cvv");

  /** Too short to look for inside other words. */
  private static final Set<String> WHOLE_WORDS = Set.of("pass", "auth", "pin", "otp");

  private static final Pattern NOT_ALPHANUMERIC = Pattern.compile("[^\\p{L}\\p{N}]+");
  private static final String QUOTED = "\"[^\"]*+\"?+|'[^']*+'?+";
  private static final String WORD = "(?:" + QUOTED + "|[^\\s\"']++){1,20}+";
  private static final Pattern VALUE = Pattern.compile("(?:" + QUOTED + "|[^\\s\"'&;|]++)");
  private static final Pattern REST_OF_HEADER = Pattern.compile(QUOTED + "|[^\"'\\n]++");

  /** A name before its value: {@code NAME=}, {@code name: }, {@code "name":} or {@code --name }. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?<![\\w.-])(?:([\\w.-]++)\\\\?+[\"']?+[ \\t]*+([=:])[ \\t]*+|(--?+[\\w.-]++|aws_\\w++)[ \\t]++(?!-))");

  /** In each, the first group is the secret. */
  private static final List<Pattern> SHAPES =
      Stream.of(
              "(?s)(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----.*)",
              "://[^\\s/:@]*+:([^\\s/]+)@",
              "(?i)\\bbearer +([\\w.~+/=-]{8,}+)",
              "(?<!\\S)(?:-u|--user)[ =]?[\"']?[^\\s:\"']*+:([^\\s\"']++)",
              "\\b(?:mysql\\w*+|mariadb)\\b[^\\n;|&]{0,200}? -p(" + WORD + ")",
              "\\b(?:sshpass|login)\\b[^\\n;|&]{0,200}? -p *+(" + WORD + ")",
              "\\bredis-cli\\b[^\\n;|&]{0,200}? -a ++(" + WORD + ")",
              "(?<![\\w-])(eyJ[\\w-]{5,}+\\.[\\w.-]++)",
              "\\b((?:sk-|[sr]k_live_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza)[\\w-]{12,}+)")
          .map(Pattern::compile)
          .toList();

  private final List<String> words;

  Secrets(List<String> furtherWords) {
    this.words = Stream.concat(WORDS.stream(), furtherWords.stream().map(Secrets::fold)).toList();
  }

  Masker masker() {
    return new Masker();
  }

  static String cut(Object value, int length) {
    String text = value.toString();
    return text.length() <= length ? text : text.substring(0, length) + MASK;
  }

  boolean isSecretName(String name) {
    String folded = fold(name);
    String upper = name.toUpperCase(Locale.ROOT);
    return WHOLE_WORDS.contains(folded)
        || upper.endsWith("_KEY")
        || upper.endsWith("_PASS")
        || words.stream().anyMatch(folded::contains);
  }

  private static String fold(String name) {
    return NOT_ALPHANUMERIC.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Masks the parts of one record. It remembers what it hid, which a decision may quote. */
  final class Masker {
    private final Set<String> hidden = new LinkedHashSet<>();

    /** Masks a value that stands under a name. The node is changed in place. */
    JsonNode value(String name, JsonNode value) {
      if (isSecretName(name)) {
        remember(value.isValueNode() ? value.asString() : "");
        return StringNode.valueOf(MASK);
      }
      if (value instanceof ObjectNode object) {
        object.properties().forEach(it -> it.setValue(value(it.getKey(), it.getValue())));
      } else if (value instanceof ArrayNode array) {
        String flag = "";
        for (int i = 0; i < array.size(); i++) {
          JsonNode item = array.get(i);
          array.set(i, value(flag, item));
          // In an argument vector, a flag names the item after it.
          flag = item.isString() && item.asString().matches("--?[\\w-]+") ? item.asString() : "";
        }
      }
      return value.isString() ? StringNode.valueOf(text(value.asString())) : value;
    }

    /** Masks text that may quote a secret without the name that it stood under. */
    String quotation(String text) {
      String masked = text;
      for (String secret : hidden) {
        masked = masked.replace(secret, MASK);
      }
      return text(masked);
    }

    /** Masks the secrets inside a command or other text. */
    String text(String text) {
      boolean cut = text.length() > MAX_TEXT;
      String kept = cut ? text.substring(0, MAX_TEXT) : text;
      BitSet secret = new BitSet();
      markNamedValues(kept, secret);
      for (Pattern shape : SHAPES) {
        Matcher match = shape.matcher(kept);
        while (match.find()) {
          secret.set(match.start(1), match.end(1));
        }
      }
      StringBuilder masked = new StringBuilder();
      int copied = 0;
      for (int next = secret.nextSetBit(0); next >= 0; next = secret.nextSetBit(copied)) {
        masked.append(kept, copied, next).append(MASK);
        copied = secret.nextClearBit(next);
        remember(kept.substring(next, copied).replace("\"", "").replace("'", ""));
      }
      return masked.append(kept, copied, kept.length()).append(cut ? MASK : "").toString();
    }

    private void markNamedValues(String text, BitSet secret) {
      Matcher name = NAME.matcher(text);
      int from = 0;
      while (name.find(from)) {
        from = name.end();
        if (isSecretName(name.group(1) != null ? name.group(1) : name.group(3))) {
          Pattern extent = ":".equals(name.group(2)) ? REST_OF_HEADER : VALUE;
          Matcher value = extent.matcher(text).region(from, text.length());
          if (value.lookingAt()) {
            secret.set(from, value.end());
            from = value.end();
          }
        }
      }
    }

    /** A very short value would match all over a sentence, and so give itself away. */
    private void remember(String secret) {
      if (secret.length() >= 4 && hidden.size() < MAX_REMEMBERED) {
        hidden.add(secret);
      }
    }
  }
}
