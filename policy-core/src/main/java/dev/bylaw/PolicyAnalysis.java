package dev.bylaw;

import dev.bylaw.query.Layout;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Questions about one version of the policies where not all of a call is known. None takes a
 * permit.
 */
public interface PolicyAnalysis {

  /**
   * Lists the unknown names that deciding the call reads, or would for some of their values.
   *
   * @param unknown is asked about names as conditions spell them, such as {@code resource.owner.id}
   */
  Set<String> unknownsRead(PolicyPrincipal principal, Call call, Predicate<String> unknown);

  /**
   * Tells the best that the configured statements could answer anybody, on requests or actions of
   * this kind. Only the request's method and path, or the action's name, count as known.
   */
  Decision bestForAnyone(Call call);

  /**
   * Finds the configured statements on an action that could not be translated for some caller.
   *
   * @return a message for each, as a query would fail with it
   */
  List<String> untranslatable(String action, Layout.Fields resource);
}
