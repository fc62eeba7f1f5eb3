package dev.bylaw.spring.audit;

import dev.bylaw.Action;
import dev.bylaw.Call;
import dev.bylaw.Decision;
import dev.bylaw.PolicyPrincipal;
import dev.bylaw.Request;
import dev.bylaw.ToolCall;
import dev.bylaw.spring.AuditRecord;
import java.io.InputStream;
import java.io.Reader;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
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
import tools.jackson.databind.node.ObjectNode;

/**
 * Spells an audit record as JSON, with its call in the keys of a suite's case, so that a log can be
 * replayed against other policies.
 *
 * <p>Headers, cookies, the query, the resource and the principal's attributes are left out. In what
 * remains, secret-looking values are replaced by {@code ***}, and so is whatever does not fit.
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
    ObjectNode call = call(record.call(), masker);
    if (record instanceof AuditRecord.Decided decided) {
      decision(line, decided, masker);
    } else if (record instanceof AuditRecord.ApprovalChanged approval) {
      line.put("approval", approval.step().name().toLowerCase(Locale.ROOT));
      line.put("approvalId", approval.approvalId());
      put(line, "comment", approval.comment() != null ? masker.text(approval.comment()) : null);
    }
    line.setAll(call);
    principal(line, record.principal());
    return line;
  }

  /** Returns what masks a text that may quote the call, as a decision's cause is masked. */
  public UnaryOperator<String> quotations(Call call) {
    Secrets.Masker masker = secrets.masker();
    call(call, masker);
    return masker::quotation;
  }

  private static void decision(ObjectNode line, AuditRecord.Decided record, Secrets.Masker masker) {
    Decision decision = record.decision();
    line.put("outcome", decision.outcome().toString());
    if (!decision.permitted()) {
      line.put("refused", !record.granted());
    }
    put(line, "by", decision.by());
    put(line, "reason", decision.reason() != null ? masker.quotation(decision.reason()) : null);
    put(line, "cause", decision.cause() != null ? masker.quotation(decision.cause()) : null);
    put(line, "warnings", decision.warnings());
    put(line, "appliedRules", decision.appliedRules());
    put(line, "approvalId", record.approvalId());
  }

  private ObjectNode call(Call call, Secrets.Masker masker) {
    ObjectNode node = json.createObjectNode();
    if (call instanceof Request request) {
      ObjectNode view =
          node.putObject("request").put("method", cut(request.method(), LONGEST_NAME));
      view.put(
          "path", PATH_PARAMETERS.matcher(cut(request.path(), Secrets.MAX_TEXT)).replaceAll(""));
      put(view, "remoteIp", request.remoteIp());
    } else if (call instanceof Action action) {
      node.put("action", cut(action.name(), LONGEST_NAME));
    } else if (call instanceof ToolCall tool) {
      ObjectNode view =
          node.putObject("tool")
              .put("agentId", tool.agentId())
              .put("toolName", cut(tool.toolName(), LONGEST_NAME));
      view.putObject("sender")
          .put("channelId", tool.sender().channelId())
          .put("senderId", tool.sender().senderId());
      put(view, "riskLevel", tool.riskLevel() != null ? tool.riskLevel().toString() : null);
      Room room = new Room();
      if (tool.command() != null) {
        view.set("command", masker.value("command", read(tool.command(), room)));
      }
      values(view, "arguments", tool.arguments(), masker, room);
      values(view, "metadata", tool.metadata(), masker, room);
    }
    return node;
  }

  private void values(
      ObjectNode parent,
      String key,
      Map<String, ? extends @Nullable Object> values,
      Secrets.Masker masker,
      Room room) {
    if (values.isEmpty()) {
      return;
    }
    ObjectNode node = parent.putObject(key);
    for (Map.Entry<String, ? extends @Nullable Object> entry : values.entrySet()) {
      String name = cut(entry.getKey(), LONGEST_NAME);
      if (!room.take(name.length() + "\"\":\"***\",".length())) {
        node.put(Secrets.MASK, Secrets.MASK);
        return;
      }
      node.set(name, masker.value(name, read(entry.getValue(), room)));
    }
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

  private static String cut(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length) + Secrets.MASK;
  }

  private static void principal(ObjectNode line, PolicyPrincipal principal) {
    if (principal.authenticated()) {
      ObjectNode node = line.putObject("principal").put("id", principal.id());
      if (!principal.tenantId().equals(PolicyPrincipal.DEFAULT_TENANT)) {
        node.put("tenantId", principal.tenantId());
      }
      put(node, "roles", new TreeSet<>(principal.roles()));
      put(node, "authorities", new TreeSet<>(principal.authorities()));
      put(node, "policies", new TreeSet<>(principal.policies()));
    }
  }

  private static void put(ObjectNode node, String key, @Nullable String value) {
    if (value != null) {
      node.put(key, value);
    }
  }

  private static void put(ObjectNode node, String key, Collection<String> values) {
    if (!values.isEmpty()) {
      values.forEach(node.putArray(key)::add);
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
