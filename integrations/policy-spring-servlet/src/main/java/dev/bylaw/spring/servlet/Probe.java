package dev.bylaw.spring.servlet;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps the attributes that a look-up sets away from the real request. */
class Probe extends HttpServletRequestWrapper {
  private final Map<String, @Nullable Object> attributes = new HashMap<>();

  Probe(HttpServletRequest request) {
    super(request);
  }

  /** Whether the real request's attribute shows through. */
  boolean inherits(String name) {
    return true;
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    return attributes.containsKey(name) || !inherits(name)
        ? attributes.get(name)
        : super.getAttribute(name);
  }

  @Override
  public void setAttribute(String name, @Nullable Object value) {
    attributes.put(name, value);
  }

  @Override
  public void removeAttribute(String name) {
    attributes.put(name, null);
  }
}
