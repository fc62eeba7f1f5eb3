package dev.bylaw.spring.http;

import dev.bylaw.analysis.Route;
import java.util.List;

/** The bean that is there when the application passes requests on to other services. */
@FunctionalInterface
public interface Gateway {

  /** The routes that the handler mappings do not list. It may block. */
  List<Route> routes();
}
