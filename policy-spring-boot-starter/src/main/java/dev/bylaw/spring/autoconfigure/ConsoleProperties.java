package dev.bylaw.spring.autoconfigure;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The console's settings.
 *
 * @param enabled Whether to serve the console at /policy/console, and keep recent decisions for it.
 */
@ConfigurationProperties(prefix = "policy.console", ignoreUnknownFields = false)
public record ConsoleProperties(@DefaultValue("false") boolean enabled) {}
