package dev.bylaw.spring.internal.config;

import static org.springframework.boot.support.SpringApplicationJsonEnvironmentPostProcessor.SPRING_APPLICATION_JSON_PROPERTY;

import dev.bylaw.load.PolicyLoader;
import dev.bylaw.load.PolicySource;
import dev.bylaw.load.spi.LocationSetting;
import dev.bylaw.spring.config.PolicySettings;
import dev.bylaw.spring.enforce.PolicySetupException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.OriginTrackedMapPropertySource;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.env.CompositePropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.core.io.support.PropertiesLoaderUtils;
import org.springframework.util.ClassUtils;

/**
 * Finds {@code policy.policies} and {@code policy.tools} in the environment.
 *
 * <p>Boot's binder cannot be trusted with policies: it drops a misspelt key inside a list, lets one
 * source replace a whole list, and turns {@code 010} into 8. So a YAML source is read again from
 * its file, and a flat one by its raw names. What neither way can rebuild fails the start.
 */
public final class ConfiguredPolicies {
  private static final Pattern EXACT = Pattern.compile("policy\\.(policies|tools)([.\\[].*)?");

  /** Narrow after {@code tools}, since Kubernetes sets variables such as POLICY_TOOLS_PORT. */
  private static final Pattern RELAXED =
      Pattern.compile("(?i)policy[._](policies|tools[._](policies|catalog|programs))([._\\[].*)?");

  /** The keys whose values are compared as text. */
  private static final Pattern TEXT_KEY =
      Pattern.compile(
          "(?i).*\\.(id|tenant-?id|value|pattern|action|except|roles|principals|agents|channels|overrides|sender-?ids|channel-?ids"
              + "|tool-?name|command|command-?pattern|command-?argument|from|to|matches|misses|catalog[^.]*\\.name)(\\[\\d+])?");

  private static final String REMEDY =
      "Write the policy in application.yml or in a file under policy.locations, and use ${...}"
          + " placeholders for the values that vary.";

  private ConfiguredPolicies() {}

  /** Adds the policies of every property source to the loader, lowest precedence first. */
  public static void addTo(PolicyLoader loader, ConfigurableEnvironment environment) {
    List<PropertySource<?>> sources = sources(environment);
    for (int i = sources.size() - 1; i >= 0; i--) {
      if (sources.get(i) instanceof EnumerablePropertySource<?> source) {
        add(loader, source);
      } else {
        requireNoPolicies(sources.get(i));
      }
    }
    loader.placeholders(environment::resolveRequiredPlaceholders);
  }

  /**
   * Describes {@code policy.locations}. The {@code @SpringBootApplication}'s jar is no dependency.
   */
  public static LocationSetting locations(
      List<String> value, ConfigurableListableBeanFactory beans) {
    List<Class<?>> application = new ArrayList<>();
    for (String name : beans.getBeanDefinitionNames()) {
      Class<?> type = beans.getBeanDefinition(name).getResolvableType().resolve();
      if (type != null
          && AnnotatedElementUtils.hasAnnotation(type, SpringBootConfiguration.class)) {
        application.add(ClassUtils.getUserClass(type));
      }
    }
    // Not the context: in a web application it would take a plain path for the web root's.
    var resolver = new PathMatchingResourcePatternResolver(beans.getBeanClassLoader());
    return PolicySettings.locations(value, resolver, application);
  }

  /** Lists the files that have given the environment any setting or policy under {@code policy}. */
  public static List<Resource> files(ConfigurableEnvironment environment) {
    Set<Resource> files = new LinkedHashSet<>();
    for (PropertySource<?> source : sources(environment)) {
      if (source instanceof OriginTrackedMapPropertySource tracked) {
        for (String name : tracked.getPropertyNames()) {
          if (name.startsWith("policy.")
              && tracked.getOrigin(name) instanceof TextResourceOrigin origin
              && origin.getResource() != null) {
            files.add(origin.getResource());
          }
        }
      }
    }
    return List.copyOf(files);
  }

  /** Lists the environment's own sources, highest precedence first. */
  public static List<PropertySource<?>> sources(ConfigurableEnvironment environment) {
    return environment.getPropertySources().stream()
        .filter(
            source -> !ConfigurationPropertySources.isAttachedConfigurationPropertySource(source))
        .flatMap(ConfiguredPolicies::flatten)
        .toList();
  }

  private static Stream<PropertySource<?>> flatten(PropertySource<?> source) {
    return source instanceof CompositePropertySource composite
        ? composite.getPropertySources().stream().flatMap(ConfiguredPolicies::flatten)
        : Stream.of(source);
  }

  private static void add(PolicyLoader loader, EnumerablePropertySource<?> source) {
    List<String> names = new ArrayList<>();
    for (String name : source.getPropertyNames()) {
      if (EXACT.matcher(name).matches()) {
        names.add(name);
      } else if (RELAXED.matcher(name).matches()) {
        throw unfaithful(source, name, "its name does not keep the spelling of a policy's keys");
      }
    }
    if (names.isEmpty()) {
      return;
    }
    for (String name : names) {
      if (source instanceof OriginTrackedMapPropertySource tracked
          && tracked.getOrigin(name) instanceof TextResourceOrigin origin
          && origin.getResource() != null
          && origin.getLocation() != null
          && !isProperties(origin.getResource(), source, names)) {
        loader.configuration(
            PolicySource.read(origin.getResource()), origin.getLocation().getLine() + 1);
        return;
      }
    }
    Map<String, String> flat = new LinkedHashMap<>();
    names.forEach(name -> flat.put(name, text(source, name)));
    loader.configuration(source.getName(), flat);
  }

  /**
   * An import's hint, as in {@code [.properties]}, or its kind, as in {@code env:}, is not kept
   * with its values. But only as properties does a text hold each of their whole names as a key.
   */
  private static boolean isProperties(
      Resource resource, PropertySource<?> source, List<String> names) {
    String file = String.valueOf(resource.getFilename());
    if (file.endsWith(".properties") || file.matches("(?i).*\\.ya?ml")) {
      return file.endsWith(".properties");
    }
    try {
      return names.stream().allMatch(name -> source.getProperty(name) instanceof String)
          && PropertiesLoaderUtils.loadProperties(resource).keySet().containsAll(names);
    } catch (IOException | IllegalArgumentException notProperties) {
      return false;
    }
  }

  /**
   * JSON keeps its numbers and booleans as they were written. YAML parsed elsewhere does not, which
   * matters only where the value is text: the tenant {@code 010} would arrive as 8.
   */
  private static String text(PropertySource<?> source, String name) {
    Object value = source.getProperty(name);
    boolean fromJson = source.getName().equals(SPRING_APPLICATION_JSON_PROPERTY);
    boolean parsed = value instanceof Number || value instanceof Boolean;
    if (value instanceof CharSequence
        || (parsed && (fromJson || !TEXT_KEY.matcher(name).matches()))) {
      return String.valueOf(value);
    }
    String why = "its value is text, but arrives as %s, which may not be what was written";
    throw unfaithful(source, name, why.formatted(value) + "; put it in quotes");
  }

  private static void requireNoPolicies(PropertySource<?> source) {
    for (String name : List.of("policy.policies[0].id", "policy.tools.policies[0].id")) {
      if (source.containsProperty(name)) {
        throw unfaithful(source, name, "that source cannot list its properties");
      }
    }
  }

  private static PolicySetupException unfaithful(
      PropertySource<?> source, String name, String why) {
    return new PolicySetupException(
        "'%s' in %s cannot be read as part of a policy: %s.".formatted(name, source.getName(), why),
        REMEDY);
  }
}
