package dev.bylaw.spring.autoconfigure;

import static org.springframework.boot.context.properties.bind.DataObjectPropertyName.toDashedForm;

import dev.bylaw.spring.config.PolicySettings;
import dev.bylaw.spring.enforce.PolicySetupException;
import dev.bylaw.spring.internal.config.ConfiguredPolicies;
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
final class SettingsCheck {
  private static final ConfigurationPropertyName ROOT = ConfigurationPropertyName.of("policy");

  private static final List<ConfigurationPropertyName> SETTINGS =
      boundBy(PolicyProperties.class, ROOT).toList();

  /** What is below these is checked by the loader, or by the feature's own properties. */
  private static final List<ConfigurationPropertyName> SUBTREES =
      Stream.concat(Stream.of("policies", "tools", "definitions"), PolicySettings.KEYS.stream())
          .map(ROOT::append)
          .filter(key -> SETTINGS.stream().noneMatch(bound -> isWithin(bound, key)))
          .toList();

  private SettingsCheck() {}

  /** Throws for unknown keys. As in Boot, those of environment variables are let be. */
  static void check(ConfigurableEnvironment environment) {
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
      String more = unknown.size() > 1 ? ", and " + (unknown.size() - 1) + " more." : ".";
      throw new PolicySetupException(
          "Unknown setting " + unknown.iterator().next() + more,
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
        && SUBTREES.stream().noneMatch(known -> isWithin(name, known));
  }

  private static boolean isWithin(ConfigurationPropertyName name, ConfigurationPropertyName key) {
    return key.equals(name) || key.isAncestorOf(name);
  }

  /** By the constructor, which a native image keeps for the binder. */
  private static Stream<ConfigurationPropertyName> boundBy(
      Class<?> type, ConfigurationPropertyName name) {
    return type.getSuperclass() != Record.class
        ? Stream.of(name)
        : Stream.of(type.getDeclaredConstructors()[0].getParameters())
            .flatMap(it -> boundBy(it.getType(), name.append(toDashedForm(it.getName()))));
  }
}
