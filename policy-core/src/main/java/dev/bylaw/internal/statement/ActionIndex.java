package dev.bylaw.internal.statement;

import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.path.PathTree;
import dev.bylaw.internal.support.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the candidates for a path or an action's name among some policies. It may offer too many,
 * but never omits one that covers the call.
 */
final class ActionIndex {
  private final Candidate[] everyCall;
  private final @Nullable PathTree<Candidate[]> paths;
  private final @Nullable PathTree<Candidate[]> pathsInAnyCase;
  private final Map<String, Candidate[]> names;
  private final Candidate[] all;

  /** Every path in folded case. It is built on first use, since few servers route that way. */
  private volatile @Nullable PathTree<Candidate[]> allInAnyCase;

  /** Globs by their text up to the first colon, or under the empty key if that has a star. */
  private final Map<String, Candidate[]> globs;

  ActionIndex(List<Candidate> candidates) {
    List<Candidate> unindexed = new ArrayList<>();
    PathTree.Builder<Candidate> exactCase = new PathTree.Builder<>();
    PathTree.Builder<Candidate> anyCase = new PathTree.Builder<>();
    Map<String, List<Candidate>> byName = new HashMap<>();
    Map<String, List<Candidate>> byNamespace = new HashMap<>();
    for (Candidate candidate : candidates) {
      String text = candidate.target.description().pattern();
      if (candidate.target instanceof Target.Http http) {
        (http.pattern().ignoresCase() ? anyCase : exactCase)
            .add(http.pattern(), http.broad(), candidate);
      } else if (!(candidate.target instanceof Target.Named named)) {
        unindexed.add(candidate);
      } else if (named.isGlob()) {
        String namespace = namespaceOf(text.substring(0, text.indexOf('*')));
        byNamespace.computeIfAbsent(namespace, key -> new ArrayList<>()).add(candidate);
      } else {
        byName.computeIfAbsent(text, key -> new ArrayList<>()).add(candidate);
      }
    }
    everyCall = Candidate.sorted(unindexed);
    all = candidates.toArray(Candidate.NONE);
    paths = exactCase.build(Candidate::sorted);
    pathsInAnyCase = anyCase.build(Candidate::sorted);
    names = Maps.mapValues(byName, Candidate::sorted);
    globs = Maps.mapValues(byNamespace, Candidate::sorted);
  }

  private static String namespaceOf(String name) {
    return name.substring(0, name.indexOf(':') + 1);
  }

  /**
   * Merges this index's candidates into those found so far.
   *
   * @param key a request's canonical path, or an action's name
   */
  Candidate[] collect(String key, KeyKind kind, Candidate[] soFar) {
    if (kind == KeyKind.NONE) {
      return Candidate.merge(soFar, Candidate.sorted(List.of(all)));
    }
    Candidate[] found = Candidate.merge(soFar, everyCall);
    if (kind == KeyKind.NAME) {
      return collectNamed(key, found);
    }
    if (kind == KeyKind.PATH_IN_ANY_CASE) {
      PathTree<Candidate[]> tree = allInAnyCase != null ? allInAnyCase : foldAll();
      return tree == null
          ? found
          : tree.collect(CanonicalPath.foldCase(key), found, Candidate::merge);
    }
    if (paths != null) {
      found = paths.collect(key, found, Candidate::merge);
    }
    return pathsInAnyCase == null
        ? found
        : pathsInAnyCase.collect(CanonicalPath.foldCase(key), found, Candidate::merge);
  }

  private @Nullable PathTree<Candidate[]> foldAll() {
    if (paths == null && pathsInAnyCase == null) {
      return null;
    }
    synchronized (this) {
      if (allInAnyCase == null) {
        PathTree.Builder<Candidate> tree = new PathTree.Builder<>();
        for (Candidate candidate : all) {
          if (candidate.target instanceof Target.Http http) {
            tree.add(http.pattern().ignoringCase(), http.broad(), candidate);
          }
        }
        allInAnyCase = tree.build(Candidate::sorted);
      }
      return allInAnyCase;
    }
  }

  private Candidate[] collectNamed(String name, Candidate[] soFar) {
    Candidate[] found = Candidate.merge(soFar, names.getOrDefault(name, Candidate.NONE));
    if (globs.isEmpty()) {
      return found;
    }
    found = Candidate.merge(found, globs.getOrDefault("", Candidate.NONE));
    return Candidate.merge(found, globs.getOrDefault(namespaceOf(name), Candidate.NONE));
  }
}
