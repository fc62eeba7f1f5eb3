package dev.bylaw.spring.approval.queue;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.beans.PropertyDescriptor;
import java.lang.reflect.AnnotatedElement;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanUtils;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.util.ReflectionUtils;

/** What the application keeps out of its JSON, such as a password hash, is bound but not shown. */
final class Hidden {
  private Hidden() {}

  /** Whether the field or property of this name is hidden from approvers. */
  static boolean in(Class<?> type, String name) {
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
