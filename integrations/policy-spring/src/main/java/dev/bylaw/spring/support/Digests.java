package dev.bylaw.spring.support;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Digests that stand for texts in shared stores. */
public final class Digests {
  private Digests() {}

  /**
   * Returns 64 hex digits. The characters are digested as they are, since a charset would turn all
   * unpaired surrogates into the same byte.
   */
  public static String sha256(String text) {
    ByteBuffer bytes = ByteBuffer.allocate(text.length() * Character.BYTES);
    bytes.asCharBuffer().put(text);
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes.array()));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has SHA-256", e);
    }
  }
}
