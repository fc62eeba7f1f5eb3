package dev.bylaw.reference;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A command with the parts from which it was generated, so that the model needs no parser.
 *
 * @param parts its simple commands; none if it does not parse
 */
record CommandLine(String text, List<Part> parts) {

  /** A simple command's unquoted words, and whether it redirects into a file. */
  record Part(List<String> words, boolean writes) {
    String text() {
      return String.join(" ", words);
    }

    /** The program as restrictions know it. */
    String name() {
      return words.get(0).replaceAll(".*/|\\.exe$", "").toLowerCase(Locale.ROOT);
    }

    /** The texts in which a restricting pattern may find it. */
    Stream<String> spellings() {
      String named = name() + text().substring(words.get(0).length());
      return Stream.of(text(), named, writes ? named + " > out" : named);
    }

    boolean needsNoGrant() {
      return List.of("true", "false", ":").contains(words.get(0)) && !writes;
    }

    /** Whether a restricting rule's {@code command} finds it. */
    boolean isFoundBy(String command) {
      List<String> wanted = List.of(command.split(" "));
      if (!name().equals(wanted.get(0))) {
        return false;
      }
      List<String> wantedWords = plainWords(wanted);
      int found = 0;
      for (String argument : words.subList(1, words.size())) {
        if (found < wantedWords.size() && spellings(wantedWords.get(found)).contains(argument)) {
          found++;
        }
      }
      return found == wantedWords.size()
          && flags(wanted).allMatch(flag -> spellings(flag).stream().anyMatch(this::holdsFlag));
    }

    /** Whether an allow rule's {@code command} grants it. */
    boolean isGrantedBy(String command) {
      List<String> wanted = List.of(command.split(" "));
      if (!words.get(0).matches("((/usr(/local)?)?/bin/)?" + wanted.get(0))) {
        return false;
      }
      List<String> wantedWords = plainWords(wanted);
      int first = text().startsWith("git -C ") ? 3 : 1;
      for (int i = 0; i < wantedWords.size(); i++) {
        if (i + first >= words.size()
            || !spellings(wantedWords.get(i)).contains(words.get(i + first))) {
          return false;
        }
      }
      // The table tells what the letters of a cluster are, but a flag with a value is another.
      Part plain = new Part(words.stream().filter(it -> !it.contains("=")).toList(), writes);
      return flags(wanted).allMatch(flag -> spellings(flag).stream().anyMatch(plain::holdsFlag));
    }

    private boolean holdsFlag(String flag) {
      String inCluster = "-[a-zA-Z]*" + flag.substring(1) + "[a-zA-Z]*";
      return flags(words)
          .anyMatch(it -> it.matches(flag.length() == 2 ? inCluster : flag + "(=.*)?"));
    }

    private static Stream<String> flags(List<String> words) {
      return words.stream().takeWhile(it -> !it.equals("--")).filter(it -> it.startsWith("-"));
    }

    private static List<String> plainWords(List<String> words) {
      return words.stream().skip(1).filter(word -> !word.startsWith("-")).toList();
    }

    private static List<String> spellings(String word) {
      return Arrays.asList(word.split("\\|"));
    }
  }
}
