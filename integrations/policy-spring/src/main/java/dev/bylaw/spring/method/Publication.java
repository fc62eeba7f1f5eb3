package dev.bylaw.spring.method;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.annotation.MergedAnnotations;

/** A name and description under which Spring AI or an MCP server offers a method. */
record Publication(String name, String description) {
  private static final String TOOL = "org.springframework.ai.tool.annotation.Tool";
  private static final String MCP_TOOL = "org.springframework.ai.mcp.annotation.McpTool";

  /** Reads the method's annotations, with the defaults that Spring AI gives each. */
  static List<Publication> of(Method method) {
    MergedAnnotations annotations =
        MergedAnnotations.from(method, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY);
    return Stream.of(TOOL, MCP_TOOL)
        .filter(annotations::isPresent)
        .map(
            type -> {
              String name = annotations.get(type).getString("name");
              String description = annotations.get(type).getString("description");
              return new Publication(
                  name.isBlank() ? method.getName() : name,
                  description.isBlank() && type.equals(TOOL) ? method.getName() : description);
            })
        .distinct()
        .toList();
  }
}
