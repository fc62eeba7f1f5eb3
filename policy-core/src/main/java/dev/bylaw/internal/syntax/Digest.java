package dev.bylaw.internal.syntax;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A short name for a sequence of texts, the same on every machine. */
public final class Digest {
  private final MessageDigest sha256;

  public Digest() {
    try {
      sha256 = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }

  public Digest add(String text) {
    sha256.update((text.length() + ":").getBytes(StandardCharsets.UTF_8));
    sha256.update(text.getBytes(StandardCharsets.UTF_8));
    return this;
  }

  /** Adds a tree piece by piece, since a large one's text would be a second copy of its file. */
  public Digest add(Node node) {
    if (node instanceof Node.Mapping mapping) {
      add("{" + mapping.entries().size());
      mapping.entries().forEach(entry -> add(entry.key()).add(entry.value()));
    } else if (node instanceof Node.Sequence sequence) {
      add("[" + sequence.values().size());
      sequence.values().forEach(item -> add(item.flow()));
    } else {
      add(node.flow());
    }
    return this;
  }

  /** Ends the digest, and returns its first bytes in hexadecimal. */
  public String hex(int bytes) {
    return HexFormat.of().formatHex(sha256.digest(), 0, bytes);
  }
}
