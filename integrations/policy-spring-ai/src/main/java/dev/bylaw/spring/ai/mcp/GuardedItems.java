package dev.bylaw.spring.ai.mcp;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.AbstractCollection;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.springframework.util.ReflectionUtils;

/**
 * A server's resources, templates, prompts or completions. Once it is built, a server adds to them
 * only with {@link #put}.
 *
 * <p>The SDK has no filter for these lists. It lists them by {@code values().stream().map(...)},
 * and looks one up by {@code values().stream().filter(...)}, so only the first leaves out what is
 * hidden. Were the second to, a read of a hidden resource would go unaudited, and could fall
 * through to a template that matches too.
 */
final class GuardedItems<K, S> extends ConcurrentHashMap<K, S> {

  private static final long serialVersionUID = 1;

  private final transient UnaryOperator<S> guard;
  private final transient Predicate<S> offered;

  GuardedItems(Map<K, S> items, UnaryOperator<S> guard, Predicate<S> offered) {
    this.guard = guard;
    this.offered = offered;
    items.forEach(this::put);
  }

  @Override
  public S put(K key, S item) {
    return super.put(key, guard.apply(item));
  }

  @Override
  public Collection<S> values() {
    Collection<S> all = super.values();
    return new AbstractCollection<>() {
      @Override
      public Iterator<S> iterator() {
        return all.iterator();
      }

      @Override
      public int size() {
        return all.size();
      }

      @Override
      @SuppressWarnings("unchecked")
      public Stream<S> stream() {
        InvocationHandler step =
            (_, method, arguments) ->
                ReflectionUtils.invokeMethod(
                    method,
                    method.getName().equals("map") ? all.stream().filter(offered) : all.stream(),
                    arguments);
        return (Stream<S>)
            Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Stream.class}, step);
      }
    };
  }
}
