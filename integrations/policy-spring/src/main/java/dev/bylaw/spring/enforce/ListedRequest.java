package dev.bylaw.spring.enforce;

import dev.bylaw.Request;
import java.util.Collection;

/** A server's request, which lists all that a policy could read of it, so that it can be copied. */
public interface ListedRequest extends Request {

  Collection<String> cookieNames();

  Collection<String> attributeNames();
}
