package dev.bylaw.spring.method;

import java.lang.reflect.Method;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.springframework.core.annotation.MergedAnnotations;

/** A name and description under which Spring AI or an MCP server offers a method. */
record Publication(String name, String description) {
  private static final String TOOL = "org.springframework.ai.tool.annotation.Tool";
  private static final String MCP_TOOL = "org.springframework.ai.mcp.annotation.McpTool";

  /** Reads the method's annotations, with the defaults that Spring AI gives each. */
  static List<Publication> of(Method method) {
    MergedAnnotations annotations =
        MergedAnnotations.from(method, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY);
    Set<Publication> found = new LinkedHashSet<>();
    for (String type : List.of(TOOL, MCP_TOOL)) {
      if (annotations.isPresent(type)) {
        String name = annotations.get(type).getString("name");
        String text = annotations.get(type).getString("description");
        text = text.isBlank() && type.equals(TOOL) ? method.getName() : text;
        found.add(new Publication(name.isBlank() ? method.getName() : name, text));
      }
    }
    return List.copyOf(found);
  }
}
