package dev.bylaw.internal.reach;

import static dev.bylaw.internal.shell.Word.COMPUTED_PART;

import dev.bylaw.internal.support.Glob;
import java.util.ArrayList;
import java.util.List;

/**
 * A path without {@code .} and {@code ..}. In its names, a star is a wildcard and a NUL stands for
 * what is computed.
 *
 * @param open whether a part is computed, or its start unknown, so that it may lead anywhere
 * @param deep whether all that lies under it is reached too
 */
record Place(List<String> names, boolean open, boolean deep) {
  static final Place ANYWHERE = new Place(List.of(), true, true);

  static Place of(String path, boolean deep) {
    List<String> names = new ArrayList<>();
    boolean open = !path.startsWith("/") || path.contains(COMPUTED_PART);
    boolean anyDepth = false;
    for (String name : path.split("/", -1)) {
      if (name.equals("..")) {
        open |= anyDepth;
        if (!names.isEmpty()) {
          names.removeLast();
        }
      } else if (!name.isEmpty() && !name.equals(".")) {
        // Before bash 5.2, a glob such as .* also yields the parent.
        open |= name.startsWith(".") && Glob.matches(name, "..");
        anyDepth |= name.equals("**");
        names.add(name);
      }
    }
    return new Place(names, open, deep);
  }
}
