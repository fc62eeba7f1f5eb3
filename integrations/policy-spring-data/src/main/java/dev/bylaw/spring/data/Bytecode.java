package dev.bylaw.spring.data;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.Label;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.Opcodes;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.util.ClassUtils;

/** Lists the instructions of a class's methods. */
final class Bytecode {
  /** An instruction, with its constant, or with the member that it names and that one's class. */
  record Step(int opcode, @Nullable String owner, @Nullable Object operand) {}

  private Bytecode() {}

  /** By each method's name and descriptor. A class that has no file has none. */
  static Map<String, List<Step>> of(Class<?> type) {
    Map<String, List<Step>> methods = new HashMap<>();
    try (InputStream file = type.getResourceAsStream(ClassUtils.getClassFileName(type))) {
      if (file != null) {
        ClassVisitor lister =
            new ClassVisitor(SpringAsmInfo.ASM_VERSION) {
              @Override
              public MethodVisitor visitMethod(
                  int access, String name, String descriptor, String signature, String[] thrown) {
                return new Steps(
                    methods.computeIfAbsent(name + descriptor, key -> new ArrayList<>()));
              }
            };
        new ClassReader(file).accept(lister, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return methods;
  }

  /** Leaves out switches and increments, which come only after an instruction that is listed. */
  private static final class Steps extends MethodVisitor {
    private final List<Step> steps;

    Steps(List<Step> steps) {
      super(SpringAsmInfo.ASM_VERSION);
      this.steps = steps;
    }

    @Override
    public void visitInsn(int opcode) {
      steps.add(new Step(opcode, null, null));
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      visitInsn(opcode);
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
      visitInsn(opcode);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
      visitInsn(opcode);
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle by, Object... with) {
      visitInsn(Opcodes.INVOKEDYNAMIC);
    }

    @Override
    public void visitLdcInsn(Object constant) {
      steps.add(new Step(Opcodes.LDC, null, constant));
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      steps.add(new Step(opcode, owner, name));
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean ofInterface) {
      steps.add(new Step(opcode, owner, name));
    }
  }
}
