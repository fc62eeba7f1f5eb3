/** What the guards of Spring AI and MCP share. It needs neither on the classpath. */
@NullMarked
package dev.bylaw.spring.ai.internal;

import org.jspecify.annotations.NullMarked;
