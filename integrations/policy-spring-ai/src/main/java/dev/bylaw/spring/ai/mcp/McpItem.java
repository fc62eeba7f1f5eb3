package dev.bylaw.spring.ai.mcp;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A resource or a prompt of an MCP server, as conditions read it under {@code resource}.
 *
 * @param uri the one that was asked for; null for a prompt
 * @param arguments a prompt's, or the variables of a resource's template
 */
public record McpItem(String name, @Nullable String uri, Map<String, ?> arguments) {}
