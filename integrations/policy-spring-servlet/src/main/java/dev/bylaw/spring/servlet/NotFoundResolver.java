package dev.bylaw.spring.servlet;

import dev.bylaw.spring.PolicyDeniedException;
import dev.bylaw.spring.http.RefusalResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.Ordered;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.util.StringUtils;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.resource.NoResourceFoundException;

/**
 * Has Spring MVC answer a hidden refusal as it answers a real "not found". It comes before the
 * application's exception handlers, which would give the refusal away with a 403 or a 500, and
 * shows them the exception that they would otherwise get. That has no cause for them to match.
 */
public final class NotFoundResolver implements HandlerExceptionResolver, Ordered {

  private final SingletonSupplier<List<HandlerExceptionResolver>> resolvers;

  /** Creates a resolver that hands on to the factory's others. */
  public NotFoundResolver(BeanFactory beans) {
    this.resolvers =
        SingletonSupplier.of(
            () -> beans.getBeanProvider(HandlerExceptionResolver.class).orderedStream().toList());
  }

  @Override
  public int getOrder() {
    return HIGHEST_PRECEDENCE;
  }

  @Override
  public @Nullable ModelAndView resolveException(
      HttpServletRequest request,
      HttpServletResponse response,
      @Nullable Object handler,
      Exception exception) {
    PolicyDeniedException refusal = RefusalResponse.refusalBehind(exception);
    if (refusal == null || !refusal.isNotFound() || !Refusals.canAnswer(request, response)) {
      return null;
    }
    DispatchHistory.of(request).hidden = true;
    try {
      RefusalResponse worded = RefusalResponse.ofHidden(refusal);
      if (worded != null) {
        Refusals.write(worded, response);
        return new ModelAndView();
      }
      return resolve(request, response, handler, new ResponseStatusException(HttpStatus.NOT_FOUND));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Answers a request that has not reached Spring MVC, so that no view can be rendered. */
  void answerAsUnmapped(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String path = StringUtils.trimLeadingCharacter(ServletRequestView.path(request), '/');
    Exception missing =
        new NoResourceFoundException(
            HttpMethod.valueOf(request.getMethod()), request.getRequestURI(), path);
    if (!resolve(request, response, null, missing).isEmpty()) {
      response.sendError(HttpStatus.NOT_FOUND.value());
    }
  }

  private ModelAndView resolve(
      HttpServletRequest request,
      HttpServletResponse response,
      @Nullable Object handler,
      Exception missing)
      throws IOException {
    HttpServletResponse notFound = new AlwaysNotFound(response);
    notFound.setStatus(HttpStatus.NOT_FOUND.value());
    for (HandlerExceptionResolver resolver : resolvers.obtain()) {
      ModelAndView answer = resolver.resolveException(request, notFound, handler, missing);
      if (answer != null) {
        answer.setStatus(HttpStatus.NOT_FOUND);
        return answer;
      }
    }
    response.sendError(HttpStatus.NOT_FOUND.value());
    return new ModelAndView();
  }

  /** Keeps the status against a handler that makes every exception a 500. */
  private static final class AlwaysNotFound extends HttpServletResponseWrapper {

    AlwaysNotFound(HttpServletResponse response) {
      super(response);
    }

    @Override
    public void setStatus(int status) {
      super.setStatus(SC_NOT_FOUND);
    }

    @Override
    public void sendError(int status) throws IOException {
      super.sendError(SC_NOT_FOUND);
    }

    @Override
    public void sendError(int status, String message) throws IOException {
      super.sendError(SC_NOT_FOUND, message);
    }
  }
}
