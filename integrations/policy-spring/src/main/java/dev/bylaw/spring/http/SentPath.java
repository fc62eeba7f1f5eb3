package dev.bylaw.spring.http;

import org.jspecify.annotations.Nullable;

/**
 * A request's path, with what the application makes of it.
 *
 * @param value as sent, after the context path
 * @param versioned null unless it holds an API version by which the request is routed
 * @param proxied the path that a gateway routes and passes on; null if this is no gateway. It
 *     differs from {@code value} where {@code X-Forwarded-Prefix} has added to the context path
 */
public record SentPath(String value, @Nullable VersionedPath versioned, @Nullable String proxied) {}
