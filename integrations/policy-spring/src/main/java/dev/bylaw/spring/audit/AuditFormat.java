package dev.bylaw.spring.audit;

import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.suite.CaseWriter;
import java.io.InputStream;
import java.io.Reader;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamSource;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Spells an audit record as JSON, with its call in the keys of a suite's case, so that a log can be
 * replayed against other policies.
 *
 * <p>In what {@link CaseWriter} spells, secret-looking values are replaced by {@code ***}, and so
 * is whatever does not fit.
 */
public final class AuditFormat {
  private static final Pattern PATH_PARAMETERS = Pattern.compile(";[^/]*");

  /** Reading these would use them up before the tool gets them, or copy a whole upload. */
  private static final List<Class<?>> UNREAD =
      List.of(
          Iterator.class,
          BaseStream.class,
          InputStream.class,
          Reader.class,
          InputStreamSource.class,
          byte[].class,
          char[].class);

  private static final int LONGEST_NAME = 256;

  private final JsonMapper json;

  private final Secrets secrets;

  /** Creates a format that also masks the arguments whose names hold one of these words. */
  public AuditFormat(List<String> maskedKeys) {
    this.secrets = new Secrets(maskedKeys);
    this.json = mapper(secrets);
  }

  /** Returns the record as one line, in ASCII, so that no text in it can start another. */
  public String line(AuditRecord record) {
    return line(tree(record));
  }

  String line(ObjectNode tree) {
    return json.writeValueAsString(tree);
  }

  /** Returns a masked copy of the record, which is safe to keep and to show. */
  public ObjectNode tree(AuditRecord record) {
    ObjectNode line = json.createObjectNode().put("time", record.time().toString());
    Secrets.Masker masker = secrets.masker();
    // First, so that the masker knows the secrets that the decision may quote.
    ObjectNode call = call(record.principal(), record.call(), masker);
    if (record instanceof AuditRecord.Decided decided) {
      line.put("outcome", decided.decision().outcome().toString());
      if (!decided.decision().permitted()) {
        line.put("refused", !decided.granted());
      }
      CaseWriter.decision(decided.decision(), masker::quotation)
          .forEach((key, value) -> put(line, key, value));
      put(line, "approvalId", decided.approvalId());
    } else if (record instanceof AuditRecord.ApprovalChanged approval) {
      line.put("approval", approval.change().name().toLowerCase(Locale.ROOT));
      line.put("approvalId", approval.approvalId());
      put(line, "comment", approval.comment() != null ? masker.text(approval.comment()) : null);
    }
    line.setAll(call);
    put(line, "version", record.version());
    return line;
  }

  /** Returns what masks a text that may quote the call, as a decision's cause is masked. */
  public UnaryOperator<String> quotations(Call call) {
    Secrets.Masker masker = secrets.masker();
    call(PolicyPrincipal.anonymous(), call, masker);
    return masker::quotation;
  }

  private ObjectNode call(PolicyPrincipal principal, Call call, Secrets.Masker masker) {
    ObjectNode node = json.createObjectNode();
    CaseWriter.call(principal, call, new Masked(this, node, masker, new Room()));
    return node;
  }

  private record Masked(AuditFormat format, ObjectNode node, Secrets.Masker masker, Room room)
      implements CaseWriter.Output {
    @Override
    public void put(String key, @Nullable Object value) {
      AuditFormat.put(node, key, value);
    }

    @Override
    public void putSent(String key, Object value) {
      switch (key) {
        case "command" -> node.set(key, masker.value(key, format.read(value, room)));
        case "arguments", "metadata" ->
            node.set(key, format.values((Map<?, ?>) value, masker, room));
        case "path" -> node.put(key, withoutParameters(cut(value, Secrets.MAX_TEXT)));
        default -> node.put(key, cut(value, LONGEST_NAME));
      }
    }

    @Override
    public Masked nest(String key) {
      return new Masked(format, node.putObject(key), masker, room);
    }
  }

  private ObjectNode values(Map<?, ?> values, Secrets.Masker masker, Room room) {
    ObjectNode node = json.createObjectNode();
    for (Map.Entry<?, ?> entry : values.entrySet()) {
      String name = cut(entry.getKey(), LONGEST_NAME);
      if (!room.take(name.length() + "\"\":\"***\",".length())) {
        return node.put(Secrets.MASK, Secrets.MASK);
      }
      node.set(name, masker.value(name, read(entry.getValue(), room)));
    }
    return node;
  }

  private JsonNode read(@Nullable Object value, Room room) {
    if (value instanceof String text) {
      return json.stringNode(
          room.take(Math.min(text.length(), Secrets.MAX_TEXT)) ? text : Secrets.MASK);
    }
    // Through text, since only a generator limits the depth of an object that refers to itself.
    String written = room.json(json, value);
    try {
      return written == null ? json.stringNode(Secrets.MASK) : json.readTree(written);
    } catch (JacksonException tooLongANumber) {
      return json.stringNode(Secrets.MASK);
    }
  }

  private static String withoutParameters(String path) {
    return path.indexOf(';') < 0 ? path : PATH_PARAMETERS.matcher(path).replaceAll("");
  }

  private static String cut(Object value, int length) {
    String text = value.toString();
    return text.length() <= length ? text : text.substring(0, length) + Secrets.MASK;
  }

  /** Leaves out what is null or an empty list. */
  private static void put(ObjectNode node, String key, @Nullable Object value) {
    if (value instanceof String text) {
      node.put(key, text);
    } else if (value instanceof Collection<?> names && !names.isEmpty()) {
      ArrayNode array = node.putArray(key);
      names.forEach(name -> array.add(name.toString()));
    }
  }

  private static JsonMapper mapper(Secrets secrets) {
    ValueSerializer<Object> masked = AsPoliciesRead.writing(value -> Secrets.MASK);
    SimpleModule unread = new SimpleModule();
    UNREAD.forEach(type -> unread.addSerializer(type, masked));
    unread.addSerializer(
        String.class,
        new ValueSerializer<>() {
          @Override
          public void serialize(String text, JsonGenerator out, SerializationContext context) {
            out.writeString(cut(text, Secrets.MAX_TEXT));
          }
        });
    return JsonMapper.builder()
        .addModule(AsPoliciesRead.module(secrets::isSecretName))
        .addModule(unread)
        .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
        .build();
  }
}
