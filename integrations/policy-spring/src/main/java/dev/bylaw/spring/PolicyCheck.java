package dev.bylaw.spring;

import dev.bylaw.RiskLevel;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Asks the policies before a bean's method runs, and throws {@link PolicyDeniedException} if they
 * refuse.
 *
 * <pre>{@code
 * @PolicyCheck(action = "order:refund", resource = "#order")
 * void refund(Order order)
 *
 * @PolicyCheck(tool = "exec", command = "#command", risk = RiskLevel.MEDIUM)
 * String exec(String command)
 * }</pre>
 *
 * <p>Statements decide an {@link #action}, and tool policies a {@link #tool}. With both, both must
 * allow. With neither, the method is a tool, whose parameters are {@code arguments.*}.
 *
 * <p>It can be repeated. All must then allow, and the first that refuses answers.
 *
 * <p>On a type it guards every method that has no annotation of its own. It is inherited from
 * interfaces and superclasses, and works as a meta-annotation. As with all of Spring AOP, a call
 * from within the same object is not intercepted.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@Repeatable(PolicyCheck.List.class)
public @interface PolicyCheck {

  /** The named action, such as {@code order:refund}. */
  String action() default "";

  /**
   * What the action's conditions read as {@code resource.*}: a SpEL expression over the parameters,
   * such as {@code #order}. One that uses {@code #result} is decided after the call, inside its
   * transaction. {@code #this} is the object whose method is called. A wrapper, such as a list, a
   * page or a {@code ResponseEntity}, stands for its content, and every element must be allowed.
   */
  String resource() default "";

  /**
   * Whether a caller whom nothing allows the action is answered with 404, as if the resource did
   * not exist. One whom only a deny keeps out is refused as that deny says.
   */
  boolean notFound() default false;

  /**
   * Whether to leave out of {@code #result} the items that the action is not allowed on, rather
   * than refuse the call, as {@link PolicyGuard#filter} does. The method returns a {@code List},
   * {@code Set}, {@code Collection}, {@code Iterable}, array, {@code Stream} or {@code Optional}.
   */
  boolean filter() default false;

  /** The tool's name. Without an action, it defaults to the {@code @Tool} name or the method's. */
  String tool() default "";

  /**
   * The command that the tool runs: a SpEL expression over the parameters, such as {@code #line}.
   */
  String command() default "";

  /** The tool's risk, if it states one. The catalog may raise it. */
  RiskLevel[] risk() default {};

  /** The agent that calls the tool, whatever the scope or the resolver says. */
  String agent() default "";

  /** The channel of the tool's calls, whatever the scope or the resolver says. */
  String channel() default "";

  /** Holds a repeated annotation. */
  @Documented
  @Inherited
  @Retention(RetentionPolicy.RUNTIME)
  @Target({ElementType.METHOD, ElementType.TYPE})
  @interface List {

    /** The checks, in the order written. */
    PolicyCheck[] value();
  }
}
