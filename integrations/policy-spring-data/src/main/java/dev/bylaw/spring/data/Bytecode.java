package dev.bylaw.spring.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Lists the instructions of a class's methods, and the places that they jump to. */
final class Bytecode {

  private static final ClassFile FILES =
      ClassFile.of(
          ClassFile.DebugElementsOption.DROP_DEBUG, ClassFile.LineNumbersOption.DROP_LINE_NUMBERS);

  private Bytecode() {}

  /** By each method's name and descriptor. A class that has no file has none. */
  static Map<String, List<CodeElement>> of(Class<?> type) {
    Map<String, List<CodeElement>> methods = new HashMap<>();
    try (InputStream file = type.getResourceAsStream(ClassUtils.getClassFileName(type))) {
      for (MethodModel method :
          file == null ? List.<MethodModel>of() : FILES.parse(file.readAllBytes()).methods()) {
        method
            .code()
            .ifPresent(code ->
                methods.put(
                    method.methodName().stringValue() + method.methodType().stringValue(),
                    code.elementStream()
                        .filter(it -> it instanceof Instruction || it instanceof LabelTarget)
                        .toList()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return methods;
  }

  static List<CodeElement> of(Executable code) {
    return of(code.getDeclaringClass()).getOrDefault(signatureOf(code), List.of());
  }

  static String signatureOf(Executable code) {
    Class<?> result = code instanceof Method method ? method.getReturnType() : void.class;
    return (code instanceof Method ? code.getName() : ConstantDescs.INIT_NAME)
        + MethodType.methodType(result, code.getParameterTypes()).descriptorString();
  }

  /** As {@link Class#getName} has it, for a class or an interface. */
  static String nameOf(ClassDesc type) {
    return type.descriptorString().replaceAll("^L|;$", "").replace('/', '.');
  }

  /** The name of the field that a step reads, if it does. */
  static @Nullable String fieldRead(CodeElement step) {
    return field(step, Opcode.GETFIELD, "$$_hibernate_read_");
  }

  /** The name of the field that a step assigns, if it does. */
  static @Nullable String fieldAssigned(CodeElement step) {
    return field(step, Opcode.PUTFIELD, "$$_hibernate_write_");
  }

  /** In an enhanced class, methods of Hibernate's stand for a field. */
  private static @Nullable String field(CodeElement step, Opcode access, String enhanced) {
    return switch (step) {
      case FieldInstruction it when it.opcode() == access -> it.name().stringValue();
      case InvokeInstruction it when it.name().stringValue().startsWith(enhanced) ->
          it.name().stringValue().substring(enhanced.length());
      default -> null;
    };
  }
}
