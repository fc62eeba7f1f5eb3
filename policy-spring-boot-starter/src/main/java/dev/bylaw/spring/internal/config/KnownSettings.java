package dev.bylaw.spring.internal.config;

import dev.bylaw.spring.enforce.PolicySetupException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.origin.Origin;
import org.springframework.boot.origin.OriginLookup;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Refuses a key under {@code policy} that nothing reads, since a misspelt {@code policy.polices}
 * would silently drop its denies. Boot's own check cannot be used: several classes share the
 * prefix.
 */
public final class KnownSettings {
  private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("policy");

  private static final List<ConfigurationPropertyName> SETTINGS =
      under(
          "mode",
          "locations",
          "expose-reasons",
          "http.enabled",
          "http.include",
          "principal.tenant-claim",
          "principal.policies-claim",
          "audit.masked-keys");

  /** What is below these is checked by the loader, or by the feature's own properties. */
  private static final List<ConfigurationPropertyName> SUBTREES =
      under("policies", "tools", "approvals", "reload", "console", "rate-limit", "repository");

  private KnownSettings() {}

  /** Throws for unknown keys. As in Boot, those of environment variables are let be. */
  public static void check(ConfigurableEnvironment environment) {
    Set<String> unknown = new LinkedHashSet<>();
    for (PropertySource<?> source : ConfiguredPolicies.sources(environment)) {
      if (source instanceof EnumerablePropertySource<?> names
          && !(source instanceof SystemEnvironmentPropertySource)) {
        for (String name : names.getPropertyNames()) {
          if (isUnknown(ConfigurationPropertyName.adapt(name, '.'))) {
            Origin origin = OriginLookup.getOrigin(source, name);
            unknown.add("'" + name + "' (" + (origin != null ? origin : source.getName()) + ")");
          }
        }
      }
    }
    if (!unknown.isEmpty()) {
      throw new PolicySetupException(
          "Unknown setting "
              + unknown.iterator().next()
              + (unknown.size() > 1 ? ", and " + (unknown.size() - 1) + " more." : "."),
          Stream.concat(SETTINGS.stream(), SUBTREES.stream())
              .map(ConfigurationPropertyName::toString)
              .collect(Collectors.joining(", ", "Correct it to one of: ", ".")));
    }
  }

  private static boolean isUnknown(ConfigurationPropertyName name) {
    if (!ROOT.isAncestorOf(name)) {
      return false;
    }
    ConfigurationPropertyName setting = name.isLastElementIndexed() ? name.getParent() : name;
    return SETTINGS.stream().noneMatch(known -> known.equals(setting) || name.isParentOf(known))
        && SUBTREES.stream().noneMatch(known -> known.equals(name) || known.isAncestorOf(name));
  }

  private static List<ConfigurationPropertyName> under(String... names) {
    return Stream.of(names).map(ROOT::append).toList();
  }
}
