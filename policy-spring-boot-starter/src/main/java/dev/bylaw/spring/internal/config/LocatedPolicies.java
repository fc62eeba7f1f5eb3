package dev.bylaw.spring.internal.config;

import dev.bylaw.load.PolicyLoader;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ClassUtils;

/** Finds the files under {@code policy.locations}. */
public final class LocatedPolicies {
  private LocatedPolicies() {}

  /** Adds the locations. The jar that holds the {@code @SpringBootApplication} is no dependency. */
  public static PolicyLoader addTo(
      PolicyLoader loader, List<String> locations, ConfigurableListableBeanFactory beans) {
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
    return loader.applicationLocations(locations, resolver, application);
  }
}
