package dev.bylaw.spring.method;

import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells what a tool whose Java types are known makes of the JSON that it is sent. */
public sealed interface ToolInput {

  /** Returns the arguments that the tool gets, as JSON again, or throws a JacksonException. */
  Map<String, @Nullable Object> read(Map<String, ? extends @Nullable Object> sent);

  /** A method, which takes each argument as the parameter of that name. */
  record Parameters(Map<String, Type> types) implements ToolInput {

    @Override
    public Map<String, @Nullable Object> read(Map<String, ? extends @Nullable Object> sent) {
      Map<String, @Nullable Object> read = new LinkedHashMap<>();
      for (String name : sent.keySet()) {
        Type type = types.get(name);
        if (type != null) {
          read.put(name, ToolJson.write(ToolJson.bind(sent.get(name), type)));
        }
      }
      return read;
    }
  }

  /** A function, which takes all arguments as one object. */
  record Whole(Type type) implements ToolInput {

    @Override
    public Map<String, @Nullable Object> read(Map<String, ? extends @Nullable Object> sent) {
      Map<String, @Nullable Object> read = new LinkedHashMap<>();
      if (ToolJson.write(ToolJson.bind(sent, type)) instanceof Map<?, ?> members) {
        members.forEach((name, value) -> read.put(name.toString(), value));
      }
      return read;
    }
  }
}
