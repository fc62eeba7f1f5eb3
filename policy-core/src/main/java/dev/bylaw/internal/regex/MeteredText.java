package dev.bylaw.internal.regex;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text that a regex reads, which counts each read against the regex's budget. */
final class MeteredText implements CharSequence {
  private final String regex;
  private String text = "";
  private long stepsLeft;

  MeteredText(String regex) {
    this.regex = regex;
  }

  void reset(String next, long steps) {
    text = next;
    stepsLeft = steps;
  }

  long stepsLeft() {
    return stepsLeft;
  }

  void spend(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw giveUp();
    }
  }

  Regex.BudgetSpent giveUp() {
    return new Regex.BudgetSpent(regex);
  }

  /** With these bounds, anchors and lookbehinds see the whole text wherever a try begins. */
  Matcher matcher(Pattern pattern) {
    return pattern.matcher(this).useTransparentBounds(true).useAnchoringBounds(false);
  }

  @Override
  public char charAt(int index) {
    spend(1);
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.subSequence(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
