package dev.bylaw.spring.audit;

import static dev.bylaw.suite.CaseWriter.MASK;

import dev.bylaw.object.ObjectReader;
import java.io.File;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Path;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.InputStreamSource;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.introspect.BeanPropertyDefinition;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.ser.std.ToStringSerializer;
import tools.jackson.databind.util.NameTransformer;

/**
 * Has an application's objects logged as policies read them: by their Java names, behind proxies,
 * and with enums, times and paths as their text. Jackson still does the writing, so whatever the
 * application keeps out of its JSON stays out of the log.
 */
final class AsPoliciesRead extends ValueSerializerModifier {
  private static final long serialVersionUID = 1L;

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

  private final transient Secrets secrets;

  private AsPoliciesRead(Secrets secrets) {
    this.secrets = secrets;
  }

  static JsonMapper mapper(Secrets secrets) {
    SimpleModule module =
        new SimpleModule()
            .addSerializer(TemporalAccessor.class, ToStringSerializer.instance)
            .addSerializer(Path.class, ToStringSerializer.instance)
            .addSerializer(File.class, ToStringSerializer.instance)
            .addSerializer(
                String.class,
                new ValueSerializer<>() {
                  @Override
                  public void serialize(
                      String text, JsonGenerator out, SerializationContext context) {
                    out.writeString(Secrets.cut(text, Secrets.MAX_TEXT));
                  }
                })
            .setSerializerModifier(new AsPoliciesRead(secrets));
    UNREAD.forEach(type -> module.addSerializer(type, writing(value -> MASK)));
    return JsonMapper.builder().addModule(module).enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();
  }

  /** A name that marks a secret stays, so that its value is masked. */
  @Override
  public List<BeanPropertyWriter> changeProperties(
      SerializationConfig config, BeanDescription.Supplier bean, List<BeanPropertyWriter> writers) {
    Set<String> read = ObjectReader.names(bean.getBeanClass());
    Map<String, String> names = new HashMap<>();
    for (BeanPropertyDefinition property : bean.get().findProperties()) {
      if (read.contains(property.getInternalName()) && !secrets.isSecretName(property.getName())) {
        names.put(property.getName(), property.getInternalName());
      }
    }
    NameTransformer toJava =
        new NameTransformer() {
          @Override
          public String transform(String name) {
            return names.getOrDefault(name, name);
          }

          @Override
          public @Nullable String reverse(String name) {
            return null;
          }
        };
    writers.replaceAll(writer -> writer.rename(toJava));
    return writers;
  }

  @Override
  public ValueSerializer<?> modifyEnumSerializer(
      SerializationConfig config,
      JavaType type,
      BeanDescription.Supplier bean,
      ValueSerializer<?> usual) {
    return writing(constant -> ((Enum<?>) constant).name());
  }

  @Override
  public ValueSerializer<?> modifySerializer(
      SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> usual) {
    Class<?> type = bean.getBeanClass();
    if (!ObjectReader.isProxy(type) && !ObjectReader.hasKeys(type)) {
      return usual;
    }
    return writing(standIn -> {
      Object plain = ObjectReader.plain(standIn);
      Object real = plain == null ? null : ObjectReader.unproxied(plain);
      return real != null && real.getClass() == standIn.getClass() ? MASK : real;
    });
  }

  /** Returns a serializer that writes something else in a value's place. */
  private static ValueSerializer<Object> writing(Function<Object, @Nullable Object> replacement) {
    return new ValueSerializer<>() {
      @Override
      public void serialize(Object value, JsonGenerator out, SerializationContext context) {
        context.writeValue(out, replacement.apply(value));
      }
    };
  }
}
