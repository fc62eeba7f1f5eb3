package dev.bylaw.spring.webflux;

import dev.bylaw.spring.http.FormTypes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.codec.multipart.Part;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.util.MultiValueMap;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.ServerWebExchangeDecorator;
import org.springframework.web.server.adapter.DefaultServerWebExchange;
import org.springframework.web.server.i18n.AcceptHeaderLocaleContextResolver;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * An exchange whose body may be a form. Such a body can be received only once, and not while a
 * condition waits. So it is read ahead, if a policy asks for a field, and then replayed byte for
 * byte to the handler or to the service behind a gateway.
 *
 * <p>While the fields are not known, asking for them throws, which leaves the condition undecided.
 */
final class FormExchange extends ServerWebExchangeDecorator {

  private static final Log log = LogFactory.getLog(FormExchange.class);
  private static final int CHUNK = 16 * 1024;

  private final FormLimits limits;
  private final boolean multipart;
  private final ServerHttpRequest request;
  private volatile boolean asked;
  private volatile boolean tried;
  private volatile @Nullable Path spool;
  private volatile @Nullable Flux<DataBuffer> replay;
  private volatile ServerWebExchange parser;
  private volatile @Nullable FormFields fields;

  private FormExchange(ServerWebExchange exchange, FormLimits limits, boolean multipart) {
    super(exchange);
    this.limits = limits;
    this.multipart = multipart;
    this.parser = exchange;
    this.request =
        new ServerHttpRequestDecorator(exchange.getRequest()) {
          @Override
          public Flux<DataBuffer> getBody() {
            return Flux.defer(() -> Objects.requireNonNullElseGet(replay, super::getBody));
          }
        };
  }

  /** Returns null unless some server could take the body for a form, however its type is spelt. */
  static @Nullable FormExchange of(ServerWebExchange exchange, FormLimits limits) {
    HttpHeaders headers = exchange.getRequest().getHeaders();
    for (String type : headers.getOrEmpty(HttpHeaders.CONTENT_TYPE)) {
      if (FormTypes.isForm(type) && !"0".equals(headers.getFirst(HttpHeaders.CONTENT_LENGTH))) {
        return new FormExchange(exchange, limits, FormTypes.isMultipart(type));
      }
    }
    return null;
  }

  /** The same for an exchange that cannot be replaced, so that its body must be left alone. */
  static @Nullable FormExchange unreadable(ServerWebExchange exchange, FormLimits limits) {
    FormExchange form = of(exchange, limits);
    if (form != null) {
      form.tried = true;
    }
    return form;
  }

  FormFields fields() {
    asked = true;
    FormFields known = fields;
    if (known == null) {
      throw new IllegalStateException("the request's form could not be read");
    }
    return known;
  }

  /** Whether a condition has asked for the fields. */
  boolean wasAsked() {
    return asked;
  }

  boolean isUnread() {
    return !tried;
  }

  /**
   * Reads the fields, unless the body says that it is too large.
   *
   * @param evenIfChunked whether to read a body of unknown length, which is answered with 413 if it
   *     turns out too large, since part of it is then gone
   */
  Mono<Void> read(boolean evenIfChunked) {
    HttpHeaders headers = request.getHeaders();
    long limit = multipart ? limits.multipartBytes() : limits.formBytes();
    long length = headers.getContentLength();
    if (tried || length > limit || (length < 0 && !evenIfChunked)) {
      return Mono.empty();
    }
    tried = true;
    if (headers.containsHeader(HttpHeaders.CONTENT_ENCODING)
        || headers.getOrEmpty(HttpHeaders.CONTENT_TYPE).size() > 1) {
      return Mono.empty();
    }
    AtomicLong received = new AtomicLong();
    Flux<DataBuffer> body =
        getDelegate()
            .getRequest()
            .getBody()
            // An earlier filter has had the body. If it parsed it, the delegate has the fields.
            .onErrorComplete(e -> e instanceof IllegalStateException && received.get() == 0)
            .doOnNext(chunk -> count(chunk, received, limit));
    return (multipart ? onDisk(body) : inMemory(body))
        .filter(_ -> received.get() > 0)
        .doOnNext(this::replayFrom)
        .then(
            Mono.defer(() ->
                FormFields.of(parser)
                    .doOnError(e -> log.debug("Could not parse a form", e))
                    .onErrorComplete()))
        // A body without fields is one that Spring cannot parse, which another server still may.
        .filter(found -> !found.isEmpty() || received.get() == 0)
        .doOnNext(found -> fields = found)
        .then();
  }

  /** Deletes what was kept on disk. */
  Mono<Void> cleanUp() {
    Path file = spool;
    return file == null
        ? Mono.empty()
        : parser.cleanupMultipart().then(withFiles(() -> Files.deleteIfExists(file))).then();
  }

  @Override
  public ServerHttpRequest getRequest() {
    return request;
  }

  @Override
  public Mono<MultiValueMap<String, String>> getFormData() {
    return Mono.defer(() -> parser.getFormData());
  }

  @Override
  public Mono<MultiValueMap<String, Part>> getMultipartData() {
    return Mono.defer(() -> parser.getMultipartData());
  }

  private static void count(DataBuffer chunk, AtomicLong received, long limit) {
    if (received.addAndGet(chunk.readableByteCount()) > limit) {
      DataBufferUtils.release(chunk);
      throw new ResponseStatusException(HttpStatus.CONTENT_TOO_LARGE);
    }
  }

  private Mono<Flux<DataBuffer>> inMemory(Flux<DataBuffer> body) {
    return DataBufferUtils.join(body)
        .map(FormExchange::bytesOf)
        .map(bytes -> Mono.fromSupplier(() -> getResponse().bufferFactory().wrap(bytes)).flux());
  }

  /** Copies a buffer, and releases it. */
  static byte[] bytesOf(DataBuffer buffer) {
    byte[] bytes = new byte[buffer.readableByteCount()];
    DataBufferUtils.release(buffer.read(bytes));
    return bytes;
  }

  private Mono<Flux<DataBuffer>> onDisk(Flux<DataBuffer> body) {
    return withFiles(() -> spool = Files.createTempFile("bylaw-form", null))
        .flatMap(file ->
            DataBufferUtils.write(body, file)
                .thenReturn(
                    DataBufferUtils.read(file, getResponse().bufferFactory(), CHUNK)
                        .subscribeOn(Schedulers.boundedElastic())));
  }

  private static <T> Mono<T> withFiles(Callable<T> work) {
    return Mono.fromCallable(work).subscribeOn(Schedulers.boundedElastic());
  }

  private void replayFrom(Flux<DataBuffer> body) {
    replay = body;
    parser =
        new DefaultServerWebExchange(
            request,
            getResponse(),
            _ -> getSession(),
            limits.codecs().get(),
            new AcceptHeaderLocaleContextResolver());
  }
}
