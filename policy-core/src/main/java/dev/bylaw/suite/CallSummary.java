package dev.bylaw.suite;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import java.io.Serializable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which call a decision was about, in a few texts that are safe to keep and to log. It is for
 * operators: the resource's id may be more than the caller knows.
 *
 * @param action the named action, or the tool's name
 * @param method that of the HTTP request that the call is, or that an action is part of
 * @param path that request's, without its query and its {@code ;} parameters
 * @param resourceType the simple name of the resource's class, or else {@code Map} or {@code List}
 * @param resourceId the resource's {@code @Id} or {@code id}, if it has one
 */
public record CallSummary(
    @Nullable String action,
    @Nullable String method,
    @Nullable String path,
    @Nullable String resourceType,
    @Nullable String resourceId)
    implements Serializable {

  private static final Pattern PATH_PARAMETERS = Pattern.compile(";[^/]*");
  private static final int LONGEST_PATH = 8192;
  private static final int LONGEST_NAME = 256;

  /** Sums a call up. It loads no entity, and cuts a long text, which then ends in {@code ***}. */
  public static CallSummary of(Call call) {
    if (call instanceof ToolCall tool) {
      return new CallSummary(cut(tool.toolName()), null, null, null, null);
    }
    if (call instanceof Request request) {
      String path = cut(request.path(), LONGEST_PATH);
      String bare = path.indexOf(';') < 0 ? path : PATH_PARAMETERS.matcher(path).replaceAll("");
      return new CallSummary(null, cut(request.method()), bare, null, null);
    }
    Action action = (Action) call;
    CallSummary request = ofRequestOf(action);
    ResourceName resource = ResourceName.of(action.resource());
    return new CallSummary(
        cut(action.name()),
        request != null ? request.method : null,
        request != null ? request.path : null,
        cut(resource.type()),
        cut(resource.id()));
  }

  private static @Nullable CallSummary ofRequestOf(Action action) {
    try {
      return action.request() != null ? of(action.request()) : null;
    } catch (IllegalStateException recycled) {
      // An application may have handed the request to a thread that outlasts it.
      return null;
    }
  }

  private static @Nullable String cut(@Nullable String name) {
    return name != null ? cut(name, LONGEST_NAME) : null;
  }

  private static String cut(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length) + CaseWriter.MASK;
  }
}
