package dev.bylaw.internal.language;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.expression.ExpressionException;
import org.springframework.expression.spel.SpelNode;
import org.springframework.expression.spel.standard.SpelExpressionParser;

/**
 * Parses an expression with SpEL's parser, after checking its limits and respelling the little that
 * SpEL lacks. SpEL's evaluator is never used: in it {@code null < 5} is true.
 */
final class ExpressionParser {
  private static final int MAX_LENGTH = 4_000;
  private static final SpelExpressionParser PARSER = new SpelExpressionParser();

  /** A string, a strict operator, a whole number too large for SpEL's int, or a sign of nesting. */
  private static final Pattern TOKEN =
      Pattern.compile(
          "'[^']*+'|\"[^\"]*+\"|(?<strict>[=!]==)|(?<long>(?<![\\w.])\\d{10,}+(?![\\w.]))|(?<prefixes>[!+-]{33})|[(\\[{}\\])]");

  private ExpressionParser() {}

  /** Throws IllegalArgumentException with a message for the author. */
  static SpelNode parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "the expression is longer than the limit of 4,000 characters");
    }
    if (text.contains("#{")) {
      throw new IllegalArgumentException(
          "an expression has no #{...}; write the name itself, as in principal.id");
    }
    try {
      return PARSER.parseRaw(respell(text)).getAST();
    } catch (ExpressionException e) {
      throw new IllegalArgumentException(
          "the expression does not parse: "
              + e.getSimpleMessage().replaceFirst("^EL\\d+E: ", "")
              + Hints.ofUnparsed(text),
          e);
    } catch (IllegalStateException e) {
      throw new IllegalArgumentException(
          "the expression does not parse: " + e.getMessage() + Hints.ofUnparsed(text), e);
    } catch (IndexOutOfBoundsException e) {
      // SpEL's tokenizer runs off the end of an unfinished number such as 1e.
      throw new IllegalArgumentException("the expression does not parse: it ends too soon", e);
    } catch (StackOverflowError e) {
      // Words such as "not" nest without brackets, and older versions of SpEL set no limit.
      throw new IllegalArgumentException(StructuredCompiler.TOO_DEEP, e);
    }
  }

  private static String respell(String text) {
    StringBuilder out = new StringBuilder();
    Matcher token = TOKEN.matcher(text);
    int depth = 0;
    while (token.find()) {
      String spelling = token.group();
      if (token.group("strict") != null) {
        spelling = spelling.substring(0, 2) + " ";
      } else if (token.group("long") != null) {
        spelling += ".0";
      } else if (spelling.length() == 1) {
        depth += "([{".contains(spelling) ? 1 : -1;
      }
      if (depth > StructuredCompiler.MAX_NESTING || token.group("prefixes") != null) {
        throw new IllegalArgumentException(StructuredCompiler.TOO_DEEP);
      }
      token.appendReplacement(out, Matcher.quoteReplacement(spelling));
    }
    return token.appendTail(out).toString();
  }
}
