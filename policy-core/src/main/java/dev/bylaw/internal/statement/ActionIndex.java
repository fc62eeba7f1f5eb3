package dev.bylaw.internal.statement;

import dev.bylaw.internal.condition.DecisionState;
import dev.bylaw.internal.path.CanonicalPath;
import dev.bylaw.internal.path.PathTree;
import dev.bylaw.internal.support.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the candidates for a path or an action's name among some policies. It may offer too many,
 * but never omits one that covers the call.
 */
final class ActionIndex {
  private final Candidate @Nullable [] everyCall;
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
    Function<List<Candidate>, Candidate[]> bucket = Bucket.maker();
    everyCall = unindexed.isEmpty() ? null : bucket.apply(unindexed);
    all = candidates.toArray(Candidate.NONE);
    paths = exactCase.build(bucket);
    pathsInAnyCase = anyCase.build(bucket);
    names = Maps.mapValues(byName, bucket);
    globs = Maps.mapValues(byNamespace, bucket);
  }

  private static String namespaceOf(String name) {
    return name.substring(0, name.indexOf(':') + 1);
  }

  /**
   * Merges this index's candidates into those found so far.
   *
   * @param key a request's canonical path, or an action's name
   * @param state the decision, for which those may be left out whose conditions are false; or null
   */
  Candidate[] collect(String key, KeyKind kind, @Nullable DecisionState state, Candidate[] soFar) {
    if (kind == KeyKind.NONE) {
      return Candidate.merge(soFar, Candidate.sorted(List.of(all)));
    }
    Candidate[] found = Bucket.addTo(soFar, everyCall, state);
    if (kind == KeyKind.NAME) {
      return collectNamed(key, state, found);
    }
    if (kind == KeyKind.PATH_IN_ANY_CASE) {
      PathTree<Candidate[]> tree = allInAnyCase != null ? allInAnyCase : foldAll();
      return tree == null
          ? found
          : tree.collect(CanonicalPath.foldCase(key), found, state, Bucket::addTo);
    }
    if (paths != null) {
      found = paths.collect(key, found, state, Bucket::addTo);
    }
    return pathsInAnyCase == null
        ? found
        : pathsInAnyCase.collect(CanonicalPath.foldCase(key), found, state, Bucket::addTo);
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
        allInAnyCase = tree.build(Bucket.maker());
      }
      return allInAnyCase;
    }
  }

  private Candidate[] collectNamed(String name, @Nullable DecisionState state, Candidate[] soFar) {
    Candidate[] found = Bucket.addTo(soFar, names.get(name), state);
    if (globs.isEmpty()) {
      return found;
    }
    found = Bucket.addTo(found, globs.get(""), state);
    return Bucket.addTo(found, globs.get(namespaceOf(name)), state);
  }
}
