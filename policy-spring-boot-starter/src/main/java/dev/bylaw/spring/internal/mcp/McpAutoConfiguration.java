package dev.bylaw.spring.internal.mcp;

import org.springframework.boot.autoconfigure.AutoConfiguration;

@AutoConfiguration
public final class McpAutoConfiguration {}
