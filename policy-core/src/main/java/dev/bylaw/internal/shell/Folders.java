package dev.bylaw.internal.shell;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows {@code cd} through a line. A {@code cd} may fail or be skipped, so the shell is in one of
 * several folders, each spelt as by {@link Word#asPath} and relative to where the line starts.
 */
public final class Folders {
  static final List<String> UNKNOWN = List.of(Word.COMPUTED_PART);

  private static final int MAX_FOLDERS = 16;
  private static final int MAX_LENGTH = 1_024;

  private List<String> here;
  private @Nullable SimpleCommand mover;
  private List<String> onSuccess = UNKNOWN;
  private boolean repeated;

  Folders(List<String> start) {
    this.here = start;
  }

  /** Where a path leads from each of some folders. */
  public static List<String> after(List<String> folders, String path) {
    if (path.startsWith("/") || path.startsWith(Word.COMPUTED_PART)) {
      return List.of(path);
    }
    return folders.stream().map(folder -> folder.isEmpty() ? path : folder + "/" + path).toList();
  }

  /** The folders of both lists, unless they are too many or too long to follow. */
  @SuppressWarnings("ReferenceEquality")
  public static List<String> either(List<String> some, List<String> others) {
    return some == others ? some : bounded(Stream.concat(some.stream(), others.stream()));
  }

  private static List<String> bounded(Stream<String> folders) {
    List<String> all = folders.distinct().toList();
    boolean beyond =
        all.size() > MAX_FOLDERS || all.stream().anyMatch(it -> it.length() > MAX_LENGTH);
    return beyond ? UNKNOWN : all;
  }

  /** Where a {@code cd}, {@code pushd} or {@code popd} leads; null for any other command. */
  public static @Nullable String destination(SimpleCommand command) {
    String name = command.name();
    if (!"cd".equals(name) && !"pushd".equals(name) && !"popd".equals(name)) {
      return null;
    }
    List<Word> operands = command.usage().operands();
    if (operands.size() != 1 || command.usage().has(Role.ANY) || "popd".equals(name)) {
      return Word.COMPUTED_PART;
    }
    Word target = operands.getFirst();
    return target.is("-") || target.text().startsWith("+") ? Word.COMPUTED_PART : target.asPath();
  }

  List<String> here() {
    return here;
  }

  void returnTo(List<String> folders) {
    here = folders;
  }

  void move(SimpleCommand command) {
    String destination = destination(command);
    mover = command;
    onSuccess = destination == null ? UNKNOWN : bounded(after(here, destination).stream());
    here = either(here, onSuccess);
  }

  /** Notes that what follows runs only if this command has succeeded. */
  @SuppressWarnings("ReferenceEquality")
  void succeeded(@Nullable SimpleCommand command) {
    if (command != null && command == mover && "cd".equals(command.words().get(0).text())) {
      here = onSuccess;
    }
  }

  /** Notes the end of a loop that started in these folders. */
  void looped(List<String> before) {
    repeated |= !before.containsAll(here);
  }

  boolean hasMoved() {
    return mover != null;
  }

  /** Whether a loop moves, so that any command may run anywhere. */
  boolean isRepeated() {
    return repeated;
  }
}
