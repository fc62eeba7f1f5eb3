package dev.bylaw.spring.autoconfigure;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The console's settings.
 *
 * @param enabled Whether to serve the console at /policy/console, and keep recent decisions for it.
 * @param editor Whether those who are allowed console:edit can change their tenant's stored
 *     policies in the console. It needs policy.repository.
 * @param logoutPath Where "Sign out" posts to, after the context path. Empty leaves it out.
 */
@ConfigurationProperties(prefix = "policy.console", ignoreUnknownFields = false)
public record ConsoleProperties(
    @DefaultValue("false") boolean enabled,
    @DefaultValue("false") boolean editor,
    @DefaultValue("/logout") String logoutPath) {}
