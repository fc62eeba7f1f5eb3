package dev.bylaw.spring.internal.config;

import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.internal.enforce.PolicySetupException;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.core.io.support.ResourcePatternResolver;

/** The folder that {@code policy.locations} names until it is set. */
public final class DefaultLocation {
  /** The setting's default. */
  public static final String VALUE = "optional:classpath:policies/";

  private static final Log log = LogFactory.getLog(DefaultLocation.class);
  private static final Pattern BUNDLED = Pattern.compile("(optional:)?classpath\\*?:/?bylaw/.*");

  private DefaultLocation() {}

  /**
   * Sees to it that the folder's denies are not dropped by a slip. Other files of the application
   * may be meant to replace them, but the policies that come with Bylaw can only be an addition.
   */
  public static void checkNotDropped(List<String> locations, ResourcePatternResolver resolver) {
    if (locations.contains(VALUE)) {
      return;
    }
    List<String> own = fileNames(List.of(VALUE), resolver);
    if (own.isEmpty() || !Collections.disjoint(own, fileNames(locations, resolver))) {
      return;
    }
    String problem =
        "policy.locations leaves out the policies in classpath:policies/, such as "
            + own.get(0)
            + ".";
    String remedy = "Setting it replaces its default, so add " + VALUE + " to the list.";
    if (!locations.isEmpty() && locations.stream().allMatch(BUNDLED.asMatchPredicate())) {
      throw new PolicySetupException(problem, remedy);
    }
    log.warn(problem + " " + remedy);
  }

  /** Names, since two spellings of one location give resources that are not equal. */
  private static List<String> fileNames(List<String> locations, ResourcePatternResolver resolver) {
    return new PolicyLoader()
        .locations(locations, resolver).files().stream()
            .map(file -> String.valueOf(file.getFilename()))
            .toList();
  }
}
