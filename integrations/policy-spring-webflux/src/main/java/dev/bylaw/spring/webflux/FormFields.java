package dev.bylaw.spring.webflux;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.http.codec.multipart.FormFieldPart;
import org.springframework.http.codec.multipart.Part;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * The fields of a form.
 *
 * @param otherParts the names of the parts that are no plain field, which some servers take for one
 */
record FormFields(Map<String, List<String>> text, Set<String> otherParts) {

  /** Parses an exchange's body, as its handler would. */
  static Mono<FormFields> of(ServerWebExchange exchange) {
    return Mono.zip(exchange.getFormData(), exchange.getMultipartData(), FormFields::of);
  }

  private static FormFields of(
      MultiValueMap<String, String> form, MultiValueMap<String, Part> parts) {
    MultiValueMap<String, String> text = new LinkedMultiValueMap<>(form);
    Set<String> others = new HashSet<>();
    for (Part part : parts.values().stream().flatMap(List::stream).toList()) {
      if (part instanceof FormFieldPart field) {
        text.add(field.name(), field.value());
      } else {
        others.add(part.name());
      }
    }
    return new FormFields(text, others);
  }

  List<String> values(String name) {
    if (otherParts.contains(name)) {
      throw new IllegalStateException("the form's part " + name + " is not plain text");
    }
    return text.getOrDefault(name, List.of());
  }

  List<String> names() {
    return Stream.concat(text.keySet().stream(), otherParts.stream()).toList();
  }

  boolean isEmpty() {
    return text.isEmpty() && otherParts.isEmpty();
  }
}
