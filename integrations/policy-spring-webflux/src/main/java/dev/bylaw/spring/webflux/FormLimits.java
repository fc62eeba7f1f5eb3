package dev.bylaw.spring.webflux;

import java.util.function.Supplier;
import org.springframework.http.codec.FormHttpMessageReader;
import org.springframework.http.codec.HttpMessageReader;
import org.springframework.http.codec.ServerCodecConfigurer;

/**
 * How forms are read for the policies.
 *
 * @param codecs the application's, which also limit a URL-encoded form
 * @param multipartBytes the largest multipart body
 */
public record FormLimits(Supplier<ServerCodecConfigurer> codecs, long multipartBytes) {

  /** The largest URL-encoded body. */
  int formBytes() {
    int limit = new FormHttpMessageReader().getMaxInMemorySize();
    for (HttpMessageReader<?> reader : codecs.get().getReaders()) {
      if (reader instanceof FormHttpMessageReader form) {
        limit = form.getMaxInMemorySize();
      }
    }
    return limit < 0 ? Integer.MAX_VALUE : limit;
  }
}
