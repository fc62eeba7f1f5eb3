package dev.bylaw.cli;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.CharacterCodingException;
import java.util.function.ObjIntConsumer;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads input line by line, so that a log of any size takes no more memory than one line. */
final class Lines {
  private Lines() {}

  /**
   * Hands on each line that is not blank, with its number from 1. It flushes the output whenever it
   * would wait, so a pipe gets its answers.
   */
  static void each(InputStream in, String name, PrintWriter out, ObjIntConsumer<String> handler) {
    int number = 0;
    try {
      BufferedReader reader = new BufferedReader(new UnicodeReader(in));
      for (String line = reader.readLine(); line != null; line = reader.readLine()) {
        number++;
        if (!line.isBlank()) {
          handler.accept(line, number);
        }
        if (in.available() == 0 && !reader.ready()) {
          out.flush();
        }
      }
    } catch (IOException e) {
      String cause =
          e instanceof CharacterCodingException ? "its encoding is not UTF-8" : e.toString();
      throw Bylaw.failure(name, "cannot be read past line " + number + ": " + cause);
    }
  }
}
