package dev.bylaw.internal.reach;

import dev.bylaw.internal.shell.Folders;
import dev.bylaw.internal.shell.Word;
import dev.bylaw.internal.support.Work;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The paths and hosts that one simple command, or a tool's arguments, name. */
final class Reach {
  /** What a place costs beside its characters, which also bounds the memory that they take. */
  private static final int PLACE_COST = 256;

  private static final Pattern SEPARATORS = Pattern.compile("[\\s=:,@'\"`;()<>|&{}]++");

  final List<Place> places = new ArrayList<>();

  /** What only may be a path, such as a part of some code. Only restrictions look at these. */
  final List<Place> mentions = new ArrayList<>(0);

  final Set<String> hosts = new LinkedHashSet<>(0);
  final Set<String> mentionedHosts = new LinkedHashSet<>(0);

  /** Whether a host is computed, or spelt so that clients disagree on it. */
  boolean anyHost;

  /** Whether it may contact hosts that it takes from its settings. */
  boolean unnamedHosts;

  /** Whether a path means another file than it seems to, so that no grant may cover it. */
  boolean misleading;

  private final List<String> starts;
  private final Work work;

  /** Takes the folders in which the call may start. */
  Reach(List<String> starts, Work work) {
    this.starts = starts.isEmpty() ? List.of(Word.COMPUTED_PART) : starts;
    this.work = work;
  }

  /** Adds a path, as each of the line's {@link Folders} resolves it. */
  void add(String path, List<String> folders, boolean deep) {
    resolve(path, folders, deep, places);
  }

  void mention(String path, List<String> folders) {
    resolve(path, folders, false, mentions);
  }

  private void resolve(String path, List<String> folders, boolean deep, List<Place> into) {
    for (String inLine : Folders.after(folders, path)) {
      for (String absolute : Folders.after(starts, inLine)) {
        work.spend(PLACE_COST + 8L * absolute.length());
        into.add(Place.of(absolute, deep));
      }
    }
  }

  /** Notes the parts of a text that look like paths or hosts. */
  void mentionParts(String text) {
    for (String part : parts(text)) {
      if (part.indexOf('.') >= 0 || part.indexOf('/') >= 0 || part.equals("localhost")) {
        work.spend(PLACE_COST / 4);
        mentions.add(Place.of(part, false));
        String host = Hosts.ofUrl(part.startsWith("//") ? part.substring(2) : part);
        if (host != null) {
          mentionedHosts.add(host);
        }
      }
    }
  }

  /** The parts between which lists, assignments and code put their punctuation. */
  Set<String> parts(String text) {
    work.spend(PLACE_COST / 4 + text.length());
    Set<String> parts = new LinkedHashSet<>(List.of(SEPARATORS.split(text, -1)));
    parts.remove("");
    return parts;
  }

  /** Notes that it may name any path or host. */
  void addAnything() {
    places.add(Place.ANYWHERE);
    anyHost = true;
  }
}
