package dev.bylaw.spring.jdbc;

import dev.bylaw.ApprovalNeed;
import dev.bylaw.spring.approval.ApprovalRequest;
import dev.bylaw.spring.approval.ApprovalRequest.RequestedCall;
import dev.bylaw.spring.approval.ApprovalStore.Unparsed;
import java.lang.ref.SoftReference;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * A call as the database holds it. Parsed, it can take thirty times the room of its text, and most
 * readers want only its sender or status. So its arguments and command stay text until someone
 * looks into them, and what was parsed gives way when memory is short.
 */
final class CallJson {

  private static final StreamReadConstraints ANY_LENGTH =
      StreamReadConstraints.builder()
          .maxNameLength(Integer.MAX_VALUE)
          .maxNumberLength(Integer.MAX_VALUE)
          .build();

  /** Reads back exactly what it wrote, however long, and whatever the database's encoding. */
  static final JsonMapper JSON =
      JsonMapper.builder(JsonFactory.builder().streamReadConstraints(ANY_LENGTH).build())
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private CallJson() {}

  /**
   * What the column {@code call_json} holds. Rows of 0.1.0 have only the call's first six members.
   */
  record Stored(RequestedCall call, List<ApprovalNeed> needs, List<String> approvedBy) {}

  static String write(ApprovalRequest request) {
    RequestedCall call = request.call();
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    members.put("toolName", call.toolName());
    members.put("command", call.command());
    members.put("arguments", call.arguments());
    members.put("senderId", call.senderId());
    members.put("agentId", call.agentId());
    members.put("channelId", call.channelId());
    members.put("conversationId", call.conversationId());
    members.put("sent", call.sent());
    members.put("needs", request.needs());
    members.put("approvedBy", request.approvedBy());
    return JSON.writeValueAsString(members);
  }

  // The arguments were written from such a map, whose nullness NullAway cannot see in another jar.
  @SuppressWarnings({"unchecked", "NullAway"})
  static Stored read(String json) {
    Map<String, @Nullable Object> members = new HashMap<>();
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      for (String name = parser.nextName(); name != null; name = parser.nextName()) {
        members.put(name, nextValue(parser, json));
      }
    }
    RequestedCall call =
        new RequestedCall(
            (String) required(members, "toolName"),
            members.get("command"),
            (Map<String, @Nullable Object>) required(members, "arguments"),
            (String) required(members, "senderId"),
            (String) required(members, "agentId"),
            (String) required(members, "channelId"),
            (String) members.get("conversationId"),
            JSON.convertValue(members.get("sent"), ApprovalRequest.Sent.class));
    return new Stored(
        call,
        List.of(JSON.convertValue(members.getOrDefault("needs", List.of()), ApprovalNeed[].class)),
        (List<String>) members.getOrDefault("approvedBy", List.of()));
  }

  private static @Nullable Object nextValue(JsonParser parser, String json) {
    JsonToken first = parser.nextToken();
    if (!first.isStructStart()) {
      return JSON.readValue(parser, Object.class);
    }
    int start = (int) parser.currentTokenLocation().getCharOffset();
    parser.skipChildren();
    String text = json.substring(start, (int) parser.currentLocation().getCharOffset());
    return first == JsonToken.START_OBJECT ? new TextMap(text) : new TextList(text);
  }

  private static Object required(Map<String, @Nullable Object> members, String name) {
    return Objects.requireNonNull(members.get(name), () -> "A stored call has no " + name);
  }

  private static final class Text<T> {
    private final String json;
    private volatile SoftReference<T> parsed = new SoftReference<>(null);

    Text(String json) {
      this.json = json;
    }

    @SuppressWarnings("unchecked") // The holder has seen the first token.
    T value() {
      T value = parsed.get();
      if (value == null) {
        value = (T) JSON.readValue(json, Object.class);
        parsed = new SoftReference<>(value);
      }
      return value;
    }
  }

  private static final class TextMap extends AbstractMap<String, @Nullable Object>
      implements Unparsed {
    private final Text<Map<String, @Nullable Object>> text;

    TextMap(String json) {
      text = new Text<>(json);
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
      Map<String, @Nullable Object> parsed = Collections.unmodifiableMap(text.value());
      return parsed.entrySet();
    }

    @Override
    public int length() {
      return text.json.length();
    }
  }

  private static final class TextList extends AbstractList<@Nullable Object> implements Unparsed {
    private final Text<List<@Nullable Object>> text;

    TextList(String json) {
      text = new Text<>(json);
    }

    @Override
    public @Nullable Object get(int index) {
      return text.value().get(index);
    }

    @Override
    public int size() {
      return text.value().size();
    }

    @Override
    public int length() {
      return text.json.length();
    }
  }
}
