package dev.bylaw.internal.reach;

import static dev.bylaw.internal.shell.Word.COMPUTED_PART;

import dev.bylaw.internal.support.Glob;
import java.util.List;
import java.util.Locale;
import java.util.function.BiPredicate;

/**
 * An item of a rule's paths: a file or folder, with all that lies under it.
 *
 * @param path absolute, or else relative to the working directory or to any folder
 * @param floats whether it may lie in any folder
 * @param excepts whether it is taken out of the other items
 */
public record PathPattern(String path, List<String> names, boolean floats, boolean excepts) {

  /**
   * Parses an item of a rule that grants, or of one that restricts.
   *
   * @throws IllegalArgumentException with a message for the policy's author
   */
  public static PathPattern parse(String text, boolean grants) {
    boolean excepts = text.startsWith("!");
    String path = text.substring(excepts ? 1 : 0);
    boolean home = path.startsWith("~/");
    require(
        !path.startsWith("~") || (home && grants == excepts && path.length() > 2),
        "whose home folder the tool has is not known; write the absolute path");
    boolean floats = home || path.startsWith("**/");
    path = floats ? path.substring(path.indexOf('/') + 1) : path;
    path = path.endsWith("/**") ? path.substring(0, path.length() - 2) : path;
    require(!path.isBlank(), "the path is empty; write / for every path");
    require(!path.contains(", "), "this is one path; list several as [a, b]");
    require(
        !path.contains("**") && path.chars().noneMatch(c -> "?[{$\\\0".indexOf(c) >= 0),
        "a path may start with **/ and hold * within a name, but no other wildcard, variable or backslash");
    List<String> names = Place.of(path, false).names();
    require(
        !floats || (!names.isEmpty() && !path.contains("..")),
        "after **/ come the names of a file or folder, as in **/.ssh");
    return new PathPattern(path, names, floats, excepts);
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new IllegalArgumentException(message);
    }
  }

  public boolean isRelative() {
    return !floats && !path.startsWith("/");
  }

  /** This pattern, resolved against a working directory. */
  PathPattern from(String folder) {
    String absolute = folder + "/" + path;
    return new PathPattern(absolute, Place.of(absolute, false).names(), false, excepts);
  }

  /** Whether the place lies under this, whatever its wildcards and computed parts yield. */
  boolean surelyHolds(Place place) {
    List<String> given = place.names();
    if (!floats) {
      return !place.open() && holdsAt(0, given, PathPattern::isSurely);
    }
    for (int start = given.size() - 1; start >= 0; start--) {
      if (given.get(start).contains(COMPUTED_PART)) {
        return false;
      }
      if (holdsAt(start, given, PathPattern::isSurely)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether the place may lie under this, or reach down to it. A name that may be anywhere would be
   * met by every computed path, so that one has to be spelt.
   */
  boolean mayHold(Place place) {
    List<String> given = place.names();
    if (floats) {
      for (int start = 0; start < given.size(); start++) {
        if (isSpelt(given.get(start)) && holdsAt(start, given, PathPattern::mayBe)) {
          return true;
        }
      }
      return false;
    }
    for (int i = 0; i < names.size() && !place.open(); i++) {
      if (i == given.size() || given.get(i).equals("**")) {
        return place.deep() || i < given.size();
      }
      if (!mayBe(names.get(i), given.get(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean holdsAt(int start, List<String> given, BiPredicate<String, String> test) {
    for (int i = 0; i < names.size(); i++) {
      if (start + i >= given.size() || !test.test(names.get(i), given.get(start + i))) {
        return false;
      }
    }
    return true;
  }

  private boolean isSpelt(String given) {
    char initial = names.getFirst().charAt(0);
    if (initial != '*'
        && given.charAt(0) <= 'z'
        && !given.regionMatches(true, 0, names.getFirst(), 0, 1)) {
      return false;
    }
    String name = given.replace(COMPUTED_PART, "*");
    String wanted = fold(names.getFirst());
    if (name.indexOf('*') < 0 || Glob.matches(wanted, fold(name))) {
      return true;
    }
    // .e* and .*rc count, but neither .* nor a regex such as .*\.txt, which .env.* could be.
    return hasLetter(name.substring(0, name.indexOf('*')))
        || (!name.startsWith("*")
            && hasLetter(name)
            && Glob.matches(fold(name), wanted.replace("*", "")));
  }

  private static boolean hasLetter(String text) {
    return text.chars().anyMatch(Character::isLetter);
  }

  private static boolean isSurely(String name, String given) {
    return !given.equals("**") && Glob.matches(name, given);
  }

  /** Some file systems ignore letter case. */
  private static boolean mayBe(String name, String given) {
    return Glob.overlap(fold(name), fold(given.replace(COMPUTED_PART, "*")));
  }

  private static String fold(String name) {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) > 'z' || Character.isUpperCase(name.charAt(i))) {
        return name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
      }
    }
    return name;
  }
}
