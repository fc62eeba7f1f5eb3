package dev.bylaw.load.spi;

import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.support.ResourcePatternResolver;

/**
 * An application's setting that lists where its policy files are.
 *
 * @param name what errors call the setting
 * @param defaultLocation loading fails if the locations leave out a file here that may restrict
 *     something, unless an {@code ignore:} location names it
 * @param application classes whose jars are the application itself, and no dependencies
 */
public record LocationSetting(
    String name,
    @Nullable String defaultLocation,
    List<String> locations,
    ResourcePatternResolver resolver,
    Collection<Class<?>> application) {}
