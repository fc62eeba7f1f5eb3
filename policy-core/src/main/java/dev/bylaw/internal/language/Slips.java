package dev.bylaw.internal.language;

import dev.bylaw.internal.condition.Locators;
import dev.bylaw.internal.expr.Expr;
import dev.bylaw.internal.expr.Operator;
import dev.bylaw.internal.expr.Operator.Relation;
import dev.bylaw.internal.path.PathSlips;
import dev.bylaw.internal.support.IpAddress;
import dev.bylaw.internal.syntax.Messages;
import dev.bylaw.internal.syntax.Node;
import dev.bylaw.internal.syntax.Problems;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what a tree can evaluate, but its author cannot have meant. */
final class Slips {
  private static final Pattern MORE_THAN_A_HOST = Pattern.compile("[/*]|^[^:]*:\\d+$|]:");
  private static final Pattern RANGE = Pattern.compile("[/*]");
  private static final Pattern SEVERAL = Pattern.compile("[,|\\s]");

  private Slips() {}

  /** Reports on a tree that was read from the node. */
  static void report(Expr tree, Node written, Problems problems) {
    for (Expr node : tree.nodes()) {
      if (node instanceof Expr.Apply apply) {
        if (apply.operator() instanceof Operator.Withheld withheld) {
          problems.slip(Problems.Slip.OUT_OF_BOUNDS, node.position(), withheld.why());
        }
        for (String slip : unmatchable(apply)) {
          problems.slip(Problems.Slip.MATCHES_NOTHING, node.position(), written.shown(slip));
        }
      }
    }
  }

  /** Describes each text that a path, a host, an address or a method can never be. */
  private static List<String> unmatchable(Expr.Apply test) {
    Relation relation = test.operator() instanceof Operator.Comparison it ? it.relation() : null;
    boolean whole = relation == Relation.EQUALS || relation == Relation.IN;
    List<String> texts;
    if (test.operator() instanceof Operator.MatchesPath path) {
      texts = List.of(path.text());
    } else if (whole || relation == Relation.STARTS_WITH) {
      texts =
          test.operands().stream().skip(1).map(Expr::literalText).filter(Objects::nonNull).toList();
    } else {
      return List.of();
    }
    Expr subject = test.operands().get(0);
    while (subject.is(Operator.Value.LOWER_CASE)) {
      subject = subject.operands().get(0);
    }
    List<String> slips = new ArrayList<>();
    for (String text : texts) {
      boolean isPath = subject.reads(Expr.Name.PATH) && !text.isEmpty();
      String slip = isPath ? PathSlips.of(text) : whole ? ofValue(subject, text) : null;
      if (slip != null) {
        slips.add("for " + subject + ", " + Messages.quote(text) + slip);
      }
    }
    return List.copyOf(slips);
  }

  /** What is wrong, as words that follow the quoted text; null if nothing is. */
  private static @Nullable String ofValue(Expr subject, String text) {
    if (subject.reads("request.remoteIp") && RANGE.matcher(text).find()) {
      return " is no address; test a range with hasIpAddress";
    }
    if (subject.reads("request.method") && SEVERAL.matcher(text).find()) {
      return " is not one method; write {'PUT', 'DELETE'}.contains(request.method)";
    }
    boolean host =
        subject.is(Operator.Value.HOST)
            || subject.reads("request.origin.host")
            || subject.reads("request.referer.host");
    return host ? ofHost(text) : null;
  }

  private static @Nullable String ofHost(String text) {
    IpAddress address = IpAddress.parse(text);
    if (address != null && !Locators.spell(address).equalsIgnoreCase(text)) {
      return " is not how a host is spelt; write '" + Locators.spell(address) + "'";
    }
    return MORE_THAN_A_HOST.matcher(text).find()
        ? " can never match, because a host has no scheme, port, path or wildcard"
        : null;
  }
}
