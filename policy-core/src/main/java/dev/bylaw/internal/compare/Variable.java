package dev.bylaw.internal.compare;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/**
 * A value of the call, with samples of it. Whatever the value is, some sample gives all of the
 * variable's atoms the same truths. Variables are taken to be independent, which can only add
 * solutions.
 */
final class Variable {
  private final Set<Object> literals = new LinkedHashSet<>();
  private final Supplier<List<Object>> samples;
  private final BitSet all = new BitSet(0);

  /** Whether a sample could give a secret away. */
  boolean hidden;

  /** Takes what makes the samples, the most natural first, once all literals are known. */
  Variable(Function<Set<Object>, List<Object>> sampler) {
    this.samples = SingletonSupplier.of(() -> sampler.apply(literals));
  }

  /** Returns a variable that has these samples, whatever it is compared with. */
  static Variable of(List<?> samples) {
    return new Variable(_ -> List.copyOf(samples));
  }

  void compareWith(Object literal) {
    literals.add(literal);
  }

  boolean isComparedWith(Object sample) {
    return literals.contains(sample);
  }

  /** The numbers of all samples. Nobody may change the set. */
  BitSet all() {
    if (all.isEmpty()) {
      all.set(0, samples().size());
    }
    return all;
  }

  List<Object> samples() {
    return samples.get();
  }
}
