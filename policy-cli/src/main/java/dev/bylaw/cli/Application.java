package dev.bylaw.cli;

import dev.bylaw.PolicyExtension;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyLoader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.ResourceLoader;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** What a command knows of the application whose policies it reads: its files and extensions. */
final class Application implements AutoCloseable {

  private static final Pattern CONFIGURATION =
      Pattern.compile("(?i).*[:/]application(-[^/]+)?\\.ya?ml");

  private final PrintWriter err;
  private final Set<String> warnings = new LinkedHashSet<>();
  private final Set<String> unanswered = new LinkedHashSet<>();
  private final List<PolicyExtension> extensions = new ArrayList<>();
  private final ClassPath classPath;

  Application(List<String> entries, PrintWriter err) {
    this.err = err;
    this.classPath = new ClassPath(entries);
  }

  /** Finds the extensions, and says which of them cannot be had. */
  void findExtensions() {
    Map<String, String> origins = new HashMap<>();
    for (ExtensionFinder.Found found : ExtensionFinder.find(classPath, warnings::add)) {
      StandIn names = new StandIn(name -> unanswered.add("'" + name + "' of " + found.origin()));
      try {
        found.extension().register(names);
      } catch (RuntimeException | LinkageError e) {
        warnings.add(
            found.origin()
                + " is passed over, since it cannot register without the application ("
                + e
                + "); test the policies that use it in JUnit");
        continue;
      }
      for (String name : names.names()) {
        String other = origins.putIfAbsent(name, found.origin());
        if (other != null) {
          throw Bylaw.failure(
              "--classpath",
              "both %s and %s register the %s; leave one off the class path"
                  .formatted(other, found.origin(), name));
        }
      }
      extensions.add(found.needsBeans() ? names.extension() : found.extension());
      if (found.needsBeans()) {
        warnings.add(
            found.origin()
                + " needs beans, so only its names are known: "
                + String.join(", ", names.names()));
      }
    }
    warnings.forEach(warning -> err.println("--classpath: warning: " + warning));
  }

  List<PolicyExtension> extensions() {
    return extensions;
  }

  /**
   * Throws if a call has needed an extension that cannot run, as its decision then proves nothing.
   */
  void requireAllAnswered() {
    if (!unanswered.isEmpty()) {
      throw Bylaw.failure(
          "--classpath",
          "calls were left undecided by "
              + String.join(" and ", unanswered)
              + ", for want of the application's beans; test those in JUnit");
    }
  }

  void forgetUnanswered() {
    unanswered.clear();
  }

  /** Loads the policies at some places to try them, with limiters that run on the given clock. */
  LoadedPolicies load(List<String> places, InstantSource clock) {
    return load(loaderOf(places).tolerateFirstMatch().sandbox(clock), places);
  }

  /** Loads the policies at some places as strictly as an application would. */
  LoadedPolicies check(List<String> places) {
    return load(loaderOf(places).sandbox(InstantSource.system()), places);
  }

  private static LoadedPolicies load(PolicyLoader loader, List<String> places) {
    LoadedPolicies engine = loader.load();
    if (engine.policies().policies().isEmpty() && engine.policies().toolPolicies().isEmpty()) {
      throw Bylaw.failure(
          places.get(0),
          "no policy was found; in an application.yml they stand under policy.policies and policy.tools");
    }
    return engine;
  }

  PolicyLoader loaderOf(List<String> places) {
    PolicyLoader loader = new PolicyLoader();
    extensions.forEach(loader::extension);
    for (String place : places) {
      if (place.matches("classpath\\*?:.*") && !CONFIGURATION.matcher(place).matches()) {
        loader.locations(
            List.of(place), new PathMatchingResourcePatternResolver(classPath.loader()));
      } else {
        loader.add(path(place));
      }
    }
    return loader;
  }

  /** Returns the file or folder at a place, which may be in a folder of the class path. */
  Path path(String place) {
    if (!place.startsWith(ResourceLoader.CLASSPATH_URL_PREFIX)) {
      return Path.of(place);
    }
    try {
      return new DefaultResourceLoader(classPath.loader()).getResource(place).getFile().toPath();
    } catch (IOException e) {
      throw Bylaw.failure(place, "this is in no folder or packaged application of --classpath");
    }
  }

  @Override
  public void close() {
    classPath.close();
  }
}
