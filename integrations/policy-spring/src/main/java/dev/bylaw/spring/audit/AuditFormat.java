package dev.bylaw.spring.audit;

import static dev.bylaw.spring.audit.Secrets.cut;
import static dev.bylaw.suite.CaseWriter.MASK;

import dev.bylaw.Call;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.spring.AuditRecord;
import dev.bylaw.suite.CaseWriter;
import java.io.StringWriter;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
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

  private static final int LONGEST_NAME = 256;

  private final JsonMapper json;

  private final Secrets secrets;

  /** Creates a format that also masks the arguments whose names hold one of these words. */
  public AuditFormat(List<String> maskedKeys) {
    this.secrets = new Secrets(maskedKeys);
    this.json = AsPoliciesRead.mapper(secrets);
  }

  /** Returns the record as one line, in ASCII, so that no text in it can start another. */
  public String line(AuditRecord record) {
    return line(tree(record));
  }

  /** The same for a {@linkplain #tree tree}, to which more may have been added. */
  public String line(ObjectNode tree) {
    StringWriter line = new StringWriter();
    try (JsonGenerator out = json.createGenerator(line)) {
      write(tree, out);
    }
    return line.toString();
  }

  /** The mapper writes the same, but walks a tree by reflection, as it may be an application's. */
  private static void write(JsonNode node, JsonGenerator out) {
    if (node.isString()) {
      out.writeString(cut(node.asString(), Secrets.MAX_TEXT));
    } else if (node.isObject()) {
      out.writeStartObject();
      for (Map.Entry<String, JsonNode> member : node.properties()) {
        write(member.getValue(), out.writeName(member.getKey()));
      }
      out.writeEndObject();
    } else if (node.isArray()) {
      out.writeStartArray();
      for (JsonNode item : node) {
        write(item, out);
      }
      out.writeEndArray();
    } else {
      out.writePOJO(node);
    }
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
    CaseWriter.call(principal, call, new Masked(node, masker, new Room(json)));
    return node;
  }

  private record Masked(ObjectNode node, Secrets.Masker masker, Room room)
      implements CaseWriter.Output {
    @Override
    public void put(String key, @Nullable Object value) {
      AuditFormat.put(node, key, value);
    }

    @Override
    public void putSent(String key, Object value) {
      switch (key) {
        case "command" -> node.set(key, masker.value(key, room.read(value)));
        case "arguments", "metadata" -> putValues(node.putObject(key), (Map<?, ?>) value);

        default -> node.put(key, cut(value, LONGEST_NAME));
      }
    }

    @Override
    public Masked nest(String key) {
      return new Masked(node.putObject(key), masker, room);
    }

    private void putValues(ObjectNode into, Map<?, ?> values) {
      for (Map.Entry<?, ?> entry : values.entrySet()) {
        String name = cut(entry.getKey(), LONGEST_NAME);
        if (!room.take(name.length() + "\"\":\"***\",".length())) {
          into.put(MASK, MASK);
          return;
        }
        into.set(name, masker.value(name, room.read(entry.getValue())));
      }
    }
  }

  /** Leaves out what is null or an empty list. */
  private static void put(ObjectNode node, String key, @Nullable Object value) {
    if (value instanceof String text) {
      node.put(key, text);
    } else if (value instanceof Integer number) {
      node.put(key, number);
    } else if (value instanceof Collection<?> names && !names.isEmpty()) {
      ArrayNode array = node.putArray(key);
      names.forEach(name -> array.add(name.toString()));
    }
  }
}
