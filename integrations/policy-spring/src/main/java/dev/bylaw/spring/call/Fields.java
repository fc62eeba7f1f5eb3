package dev.bylaw.spring.call;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.beans.PropertyDescriptor;
import java.io.File;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.Arrays;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.util.ReflectionUtils;

/**
 * What an approval reads of an object beyond what {@link dev.bylaw.object.ObjectReader} gives
 * policies: its class and every field. The tool can act on a field that has no getter, and a getter
 * need not answer the same twice, so no digest may rest on properties. Nor on JSON, which drops
 * classes too, and the difference between a value and its text.
 */
final class Fields {
  /** Libraries whose maps and collections have fields only to hold their contents. */
  private static final List<String> CONTAINER_PACKAGES =
      List.of("org.springframework.", "org.hibernate.", "com.google.common.", "kotlin.");

  /** The JDK's types whose text says everything about them. */
  private static final List<Class<?>> TEXTUAL =
      List.of(
          CharSequence.class,
          Character.class,
          Number.class,
          UUID.class,
          URI.class,
          URL.class,
          Path.class,
          File.class,
          Locale.class,
          Currency.class,
          ZoneId.class,
          TemporalAccessor.class,
          TemporalAmount.class);

  private Fields() {}

  /** A synthetic field is what an inner class has captured, such as a whole service. */
  static boolean tryToOpen(Field field) {
    return !isJdk(field.getDeclaringClass()) && !field.isSynthetic() && field.trySetAccessible();
  }

  /** An application's own map or collection may have fields that its contents do not show. */
  static boolean areOnlyContents(Class<?> type) {
    return isJdk(type)
        || CONTAINER_PACKAGES.stream().anyMatch(type.getName()::startsWith)
        || (Arrays.stream(type.getDeclaredFields())
                .allMatch(field -> Modifier.isStatic(field.getModifiers()))
            && areOnlyContents(type.getSuperclass()));
  }

  static boolean areToldByText(Object ofJdk) {
    return TEXTUAL.stream().anyMatch(textual -> textual.isInstance(ofJdk));
  }

  static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /**
   * What the application keeps out of its JSON, such as a password hash, is bound but not shown.
   */
  static boolean isHidden(Class<?> type, String name) {
    PropertyDescriptor property = BeanUtils.getPropertyDescriptor(type, name);
    return (UserDetails.class.isAssignableFrom(type) && name.equals("password"))
        || isIgnored(ReflectionUtils.findField(type, name))
        || (property != null && isIgnored(property.getReadMethod()));
  }

  private static boolean isIgnored(@Nullable AnnotatedElement member) {
    JsonIgnore ignore = member == null ? null : member.getAnnotation(JsonIgnore.class);
    return ignore != null && ignore.value();
  }
}
