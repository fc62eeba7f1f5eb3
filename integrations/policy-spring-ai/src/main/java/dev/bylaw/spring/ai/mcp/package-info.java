/** Puts the policies between an MCP server's clients and its tools. */
@NullMarked
package dev.bylaw.spring.ai.mcp;

import org.jspecify.annotations.NullMarked;
