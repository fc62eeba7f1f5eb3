package dev.bylaw.internal.command;

import org.jspecify.annotations.Nullable;

/** One simple command of a line. */
public final class Step {
  private final String text;

  Step(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }

  public String display() {
    return text;
  }

  public @Nullable String program() {
    return null;
  }

  public boolean needsGrant() {
    return true;
  }

  public boolean grantable() {
    return false;
  }

  public boolean writesFile() {
    return true;
  }
}
