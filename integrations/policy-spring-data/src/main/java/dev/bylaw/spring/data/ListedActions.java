package dev.bylaw.spring.data;

import dev.bylaw.PolicyAnalysis;
import dev.bylaw.PolicyEngine;
import dev.bylaw.spring.version.PolicyRequirement;
import jakarta.persistence.EntityManagerFactory;
import java.lang.classfile.CodeElement;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/**
 * Refuses policies that could not filter a list of the application's. It knows the lists that a
 * bean asks for with constants, as in {@code permitted("doc:read", Doc.class)}.
 */
public final class ListedActions implements PolicyRequirement {
  private static final ClassDesc OWNER = ClassDesc.of(PolicySpecifications.class.getName());

  private record Listed(String action, String entity) {}

  private final ConfigurableListableBeanFactory beans;
  private final Function<PolicyEngine, @Nullable PolicyAnalysis> analyses;
  private final Supplier<Set<Listed>> lists = SingletonSupplier.of(this::find);

  /**
   * Creates the requirement for an application's beans.
   *
   * @param analyses finds the policies that an engine decides by, if they can be known
   */
  public ListedActions(
      ConfigurableListableBeanFactory beans,
      Function<PolicyEngine, @Nullable PolicyAnalysis> analyses) {
    this.beans = beans;
    this.analyses = analyses;
  }

  @Override
  public void check(PolicyEngine candidate) {
    PolicyAnalysis policies = analyses.apply(candidate);
    List<String> problems = new ArrayList<>();
    for (Listed listed : lists.get()) {
      for (EntityManagerFactory unit : beans.getBeanProvider(EntityManagerFactory.class)) {
        EntityMappingType entity =
            unit.unwrap(SessionFactoryImplementor.class)
                .getMappingMetamodel()
                .findEntityDescriptor(listed.entity);
        if (entity != null && policies != null) {
          problems.addAll(policies.untranslatable(listed.action, new Mapping(entity)));
        }
      }
    }
    if (!problems.isEmpty()) {
      throw new IllegalStateException(String.join("\n", problems));
    }
  }

  private Set<Listed> find() {
    Set<Listed> found = new LinkedHashSet<>();
    for (String own : beans.getBeanNamesForType(PolicySpecifications.class)) {
      for (String user : beans.getDependentBeans(own)) {
        Class<?> bean = beans.containsBean(user) ? beans.getType(user) : null;
        for (Class<?> type = bean == null ? Object.class : ClassUtils.getUserClass(bean);
            type != null && type != Object.class;
            type = type.getSuperclass()) {
          Bytecode.of(type).values().forEach(code -> addCalls(code, found));
        }
      }
    }
    return found;
  }

  private static void addCalls(List<CodeElement> code, Set<Listed> found) {
    for (int i = 2; i < code.size(); i++) {
      if (code.get(i) instanceof InvokeInstruction call
          && call.owner().asSymbol().equals(OWNER)
          && code.get(i - 2) instanceof ConstantInstruction first
          && first.constantValue() instanceof String action
          && code.get(i - 1) instanceof ConstantInstruction second
          && second.constantValue() instanceof ClassDesc entity) {
        found.add(new Listed(action, Bytecode.nameOf(entity)));
      }
    }
  }
}
