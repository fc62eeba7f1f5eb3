package dev.bylaw.spring.internal.aot;

import dev.bylaw.load.PolicyLoader;
import dev.bylaw.spring.config.PolicySettings;
import dev.bylaw.spring.enforce.PolicySetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.NativeDetector;
import org.springframework.core.env.Environment;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.StringUtils;

/**
 * What ahead-of-time processing saw, which generated code hands to each start. Which beans exist is
 * settled by then, and in a native image so is which files exist. A start that needs others fails.
 *
 * @param switches the values of the settings that decide which beans exist
 * @param locations those of {@code policy.locations} that are on the class path
 * @param files the paths of the files under them
 * @param configuration the paths of the class path's files with settings under {@code policy}
 */
public record PolicyBuild(
    Map<String, String> switches,
    List<String> locations,
    List<String> files,
    List<String> configuration)
    implements BeanFactoryPostProcessor {

  /** Every setting in a bean's condition, with its default. */
  static final Map<String, String> SWITCHES =
      Map.of(
          "policy.reload.enabled", "false",
          "policy.repository.enabled", "false",
          "policy.console.enabled", "false",
          "policy.rate-limit.store", "local");

  static Map<String, String> switches(Environment environment) {
    Map<String, String> values = new TreeMap<>(SWITCHES);
    values.replaceAll(
        (name, fallback) -> environment.getProperty(name, fallback).toLowerCase(Locale.ROOT));
    return values;
  }

  /** A location without a scheme is on the class path too. */
  static List<String> classPathLocations(Environment environment) {
    return Binder.get(environment)
        .bind(PolicySettings.LOCATIONS, Bindable.listOf(String.class))
        .orElse(List.of(PolicySettings.DEFAULT_LOCATION))
        .stream()
        .filter(location -> location.matches("(optional:|ignore:)?+(classpath\\*?:.*|[^:]*)"))
        .toList();
  }

  /** The longest end of the file's URL under which the class path has a file; else all of it. */
  static String pathOf(Resource file, @Nullable ClassLoader classLoader) {
    try {
      String url = StringUtils.uriDecode(file.getURL().toString(), StandardCharsets.UTF_8);
      for (int slash = url.indexOf('/'); slash >= 0; slash = url.indexOf('/', slash + 1)) {
        ClassPathResource end = new ClassPathResource(url.substring(slash + 1), classLoader);
        if (!end.getPath().contains("!") && end.exists()) {
          return end.getPath();
        }
      }
      return url;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
    Environment environment = beans.getBean(Environment.class);
    check(environment, beans.getBeanClassLoader(), NativeDetector.inNativeImage());
  }

  void check(Environment environment, @Nullable ClassLoader classLoader, boolean nativeImage) {
    switches(environment).forEach(this::requireAsBuilt);
    Set<String> listed = listed(classLoader);
    files.stream().filter(path -> !listed.contains(path)).forEach(PolicyBuild::missing);
    configuration.stream()
        .filter(path -> !new ClassPathResource(path, classLoader).exists())
        .forEach(PolicyBuild::missing);
    if (nativeImage) {
      classPathLocations(environment).forEach(this::requireInImage);
      // In an image, a dependency's file cannot be told from the application's own.
      listed.stream().filter(path -> !files.contains(path)).forEach(PolicyBuild::added);
    }
  }

  /** Lists the files as loading does, since an image can hold a file and not list its folder. */
  private Set<String> listed(@Nullable ClassLoader classLoader) {
    List<String> everywhere =
        locations.stream().map(location -> location.replace("classpath:", "classpath*:")).toList();
    var resolver = new PathMatchingResourcePatternResolver(classLoader);
    List<Resource> found = new PolicyLoader().locations(everywhere, resolver).files();
    return found.stream().map(file -> pathOf(file, classLoader)).collect(Collectors.toSet());
  }

  private void requireAsBuilt(String name, String value) {
    if (!value.equals(switches.get(name))) {
      throw new PolicySetupException(
          "%s is %s, but was %s when the application was processed ahead of time, which settled its beans."
              .formatted(name, value, switches.get(name)),
          "Set it to %s when you build, or start without ahead-of-time processing."
              .formatted(value));
    }
  }

  private void requireInImage(String location) {
    if (!locations.contains(location)
        && !location.matches("ignore:.*|(optional:)?classpath:/?bylaw/.*")) {
      throw new PolicySetupException(
          "policy.locations names %s, but did not when this native image was built, so the image lacks its files."
              .formatted(location),
          "Name it when you build, or use a file: location.");
    }
  }

  private static void missing(String path) {
    throw new PolicySetupException(
        "The policy file %s was on the class path when the application was processed ahead of time, and is missing."
            .formatted(path),
        "Package it with the application, or build again without it.");
  }

  private static void added(String path) {
    throw new PolicySetupException(
        "This native image holds the policy file %s, which was not in force when it was built."
            .formatted(path),
        "Keep it out of the image's resources, or name it in policy.locations when you build.");
  }
}
