package dev.bylaw.spring.data;

import dev.bylaw.PolicyEngine;
import dev.bylaw.load.LoadedPolicies;
import dev.bylaw.load.PolicyVersions;
import dev.bylaw.spring.version.PolicyRequirement;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.metamodel.mapping.EntityMappingType;
import org.springframework.asm.Opcodes;
import org.springframework.asm.Type;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;

/**
 * Refuses policies that could not filter a list of the application's. It knows the lists that a
 * bean asks for with constants, as in {@code permitted("doc:read", Doc.class)}.
 */
public final class ListedActions implements PolicyRequirement {
  private static final String OWNER = Type.getInternalName(PolicySpecifications.class);

  private record Listed(String action, String entity) {}

  private final ConfigurableListableBeanFactory beans;

  /** Creates the requirement for an application's beans. */
  public ListedActions(ConfigurableListableBeanFactory beans) {
    this.beans = beans;
  }

  @Override
  public void check(PolicyEngine candidate) {
    // At the start, the candidate is what holds the version in force.
    LoadedPolicies policies =
        candidate instanceof LoadedPolicies loaded
            ? loaded
            : beans.getBeanProvider(PolicyVersions.class).stream()
                .filter(it -> it.feeds(candidate))
                .map(PolicyVersions::inForce)
                .findFirst()
                .orElse(null);
    List<String> problems = new ArrayList<>();
    for (Listed listed : find()) {
      for (EntityManagerFactory unit : beans.getBeanProvider(EntityManagerFactory.class)) {
        EntityMappingType entity =
            unit.unwrap(SessionFactoryImplementor.class)
                .getMappingMetamodel()
                .findEntityDescriptor(listed.entity);
        if (entity != null && policies != null) {
          problems.addAll(policies.analysis().untranslatable(listed.action, new Mapping(entity)));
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

  private static void addCalls(List<Bytecode.Step> code, Set<Listed> found) {
    for (int i = 2; i < code.size(); i++) {
      if (OWNER.equals(code.get(i).owner())
          && code.get(i - 2).opcode() == Opcodes.LDC
          && code.get(i - 2).operand() instanceof String action
          && code.get(i - 1).operand() instanceof Type entity) {
        found.add(new Listed(action, entity.getClassName()));
      }
    }
  }
}
