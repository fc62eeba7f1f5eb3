package dev.bylaw.load;

import static dev.bylaw.Policies.errors;
import static dev.bylaw.Policies.load;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A rule that cannot work is never loaded, and its author is told where, why and what to do. */
class DiagnosticsTests {
  @Test
  void allErrorsComeAtOnceEachWithItsPlaceAndFix() {
    assertThat(
            errors(
                """
                id: p
                attachTo: {roles: [ADMIN]}
                statements:
                  - action: admin/**
                    efect: deny
                  - action: /users/{id}
                    condition: request.path.var.user == principal.id
                  - action: /a
                    condition: principle.id == 'u1'
                  - action: /b
                    condition:
                      eq:
                        part: principal.id
                        value: #{principal.id}
                """))
        .containsExactly(
            "p.yml:2:1: a global policy applies to everyone, so it takes no 'attachTo'; add 'type: system'",
            "p.yml:4:13: 'admin/**' is neither a path, which starts with /, nor a name, which has no /",
            "p.yml:5:5: a statement has no key 'efect'; did you mean 'effect'?",
            "p.yml:7:5: the action '/users/{id}' does not capture the path variable 'user'; every pattern of the statement needs {user}",
            "p.yml:9:16: in 'principle.id == 'u1'': unknown name 'principle.id'; did you mean 'principal.id'?",
            "p.yml:14:9: 'value' has no value; give one, or omit the key (a value that starts with # needs quotes)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          DELETE -> is an HTTP method without a path
          GTE /a -> did you mean 'GET'?
          order refund -> is no action's name
          "" -> the value is empty
          [] -> the list of actions is empty
          {} -> the action is empty
          {pth: {pattern: /a}} -> did you mean 'path'?
          {path: {method: GET}} -> needs 'pattern'
          {path: {pattern: a}} -> must start with /
          {path: {pattern: /a, options: {separator: x}}} -> the separator is
          {path: {pattern: /a%20b, options: {decodeAndParseSegments: false}}} -> not its % escape
          {path: {pattern: /a}, all: {}} -> has 'path' and 'all'
          /a/**/b -> is not valid
          /a/{id:(a|b)} -> (?:
          /a//b -> can never match
          /a/#{principal.id -> is not closed
          /a/#{principal.roles} -> cannot stand in a path
          /a/#{resource.id} -> cannot stand in a path
          /a/#{1 + 1} -> is not a name
          * -> put a value that starts with * in quotes
          *a -> put a value that starts with * in quotes
          """)
  void aBadActionIsRefused(String action, String message) {
    assertThat(errors("id: p\nstatements:\n  - action: " + action + "\n"))
        .singleElement()
        .asString()
        .startsWith("p.yml:3:")
        .contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          "" -> the condition is empty
          ~ -> has no value
          {} -> the condition is empty
          [authenticated] -> a condition is not a list
          !authenticated -> as a tag
          ! hasRole('A') -> as a tag
          tenantId == #{principal.id} -> for a comment
          "tenantId == '#{principal.id}'" -> an expression has no #{...}
          tenantId == -> does not parse
          tenantId = 'a' -> compare with ==
          "#order.total < 5" -> are resource.* or arguments.*
          1 > 1e -> it ends too soon
          {rateLimiter: {permitsPerSecond: 1.0E+10}} -> up to nine digits
          T(java.lang.Math).random() > 0.5 -> is not part of the language
          2 ^ 3 == 8 -> is not part of the language
          request.header[tenantId] == 1 -> needs a key
          principal.id.length().x == 1 -> is not part of the language
          principal.id == admin -> text needs 'quotes'
          principal.tenantId == 'a' -> unknown name
          toolName == 'a' -> cannot be read in a statement
          resource.id == 1 -> which have no resource
          principal.roles == 'ADMIN' -> is a list
          hasRol('A') -> did you mean 'hasRole'?
          hasRole() -> takes 1 argument
          hasAnyRole() -> at least one role
          principal.id.trim() == 'a' -> unknown method 'trim'
          principal.id matches tenantId -> needs text in quotes
          principal.id matches '(' -> is not valid
          hasIpAddress('example.com') -> is no IP address or range
          hasIpAddress('192.0.2.0/33') -> is no IP address or range
          {ognl: {expression: a}} -> write the condition as an expression
          {authenticated: } -> has no value
          {authenticated: yes} -> expected true or false
          {inRole: ADMIN} -> expected the keys of 'inRole'
          {inRole: {value: [A, B]}} -> expected a single value
          {inTenant: {value: acme}} -> expected one of: default, platform, user
          {in: {part: principal.roles, value: [A]}} -> is a list
          {in: {part: principal.id, value: []}} -> is an empty list
          {eq: {part: principal.id, value: a, ignoreCase: true, ignore-case: true}} -> is repeated
          {regular: {part: principal.id, pattern: a, timeout: 0}} -> above zero
          {regular: {part: principal.id, pattern: a, timeout: soon}} -> a whole number
          {bool: {}} -> needs 'and', 'or' or both
          {bool: {negate: true, and: {rateLimiter: {permitsPerSecond: 1}}}} -> cannot be negated
          {rateLimiter: {permitsPerSecond: 1, negate: true}} -> has no key 'negate'
          {rateLimiter: {permitsPerSecond: 1, burst: 2, windowSeconds: 2}} -> takes the place of 'burst'
          {rateLimiter: {permits: 1}} -> 'permits' and 'per'
          {rateLimiter: {permitsPerSecond: -1}} -> above zero
          {rateLimiter: {permits: 1, per: 5}} -> expected a period
          {rateLimiter: {permits: 1, per: 99999999d}} -> 100 years
          {rateLimiter: {permits: 1, per: 300d, burst: 1000}} -> out of range
          {redisRateLimiter: {permitsPerSecond: 1}} -> needs the shared store
          {groupedRateLimiter: {permitsPerSecond: 1}} -> needs 'part'
          {time: {zone: UTC}} -> 'time' needs one of
          {time: {from: "9:00", zone: Europe/Berln}} -> did you mean 'Europe/Berlin'?
          {time: {from: "9:00", to: "09:00"}} -> are the same time
          {time: {from: nine}} -> expected a time of day
          {time: {notAfter: soon}} -> expected a time such as
          {time: {notBefore: 2027-02-01, notAfter: 2027-01-01}} -> must be later
          {time: {daysOfWeek: mondy}} -> did you mean 'monday'?
          """)
  void aBadConditionIsRefused(String condition, String message) {
    assertThat(errors("id: p\nstatements:\n  - action: /a\n    condition: " + condition + "\n"))
        .singleElement()
        .asString()
        .startsWith("p.yml:4:")
        .contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          {statements: []} -> a policy needs 'id'
          {id: p, type: custom} -> needs a 'tenantId'
          {id: p, type: system, attachTo: {}} -> needs 'roles', 'principals' or both
          {id: p, condition: request.path.var.id == 1} -> has no action to capture
          {id: p, condition: resource.id == 1, statements: {action: "*"}} -> which have no resource
          {id: p, statements: {effect: deny, action: /a, condition: {rateLimiter: {permitsPerSecond: 1}}}} -> a deny cannot hold
          {policies: [{id: p}, {id: p}]} -> the policy id 'p' is repeated; it is first used at p.yml:1:13
          {policies: []} -> is an empty list
          {polices: [{id: p}]} -> did you mean 'policies'?
          {policy: {policies: {id: p}}, server: {port: 1}} -> has no key 'server'
          [{id: p}] -> expected the keys of a policy
          {id: p, ruls: []} -> did you mean 'rules'?
          {id: p, agents: a, channels: b} -> not both
          {id: p, agents: "guest-*"} -> is no glob here
          {id: p, agents: "a, b"} -> is one id
          {id: p, rules: {id: r, action: deny, match: {toolName: "a, b"}}} -> is one name
          {id: p, rules: {id: r, action: deny, match: {command: "rm, dd"}}} -> is one command
          {id: p, default: inherit, rules: {id: r, action: allow, match: {}}} -> for this one to inherit
          {id: p, agents: a, rules: {id: r, action: allow, match: {}}} -> needs a 'default'
          {id: p, agents: a, overrides: nope} -> names the unknown id 'nope'
          {id: p, overrides: r, rules: {id: r, action: deny, match: {}}} -> cannot lift 'r'
          {id: p, rules: {id: r, action: deny, match: {}}, violations: {id: r, condition: "true", severity: warning, message: m}} -> the id 'r' is repeated
          {id: p, violations: {id: v, condition: riskLevel > 'hihg', severity: warning, message: m}} -> did you mean 'high'?
          {id: p, violations: {id: v, condition: {rateLimiter: {permitsPerSecond: 1}}, severity: warning, message: m}} -> belongs in an allow rule
          {id: p, rules: {id: r, action: deny}} -> a rule needs 'match'
          {id: p, rules: {id: r, action: deny, match: {condition: {rateLimiter: {permitsPerSecond: 1}}}}} -> belongs in an allow rule
          {id: p, rules: {id: r, action: deny, match: {redirects: true}}} -> only an allow rule takes it
          {id: p, rules: {id: r, action: deny, match: {commandPattern: "\\brm"}}} -> holds a backspace
          {id: p, rules: {id: r, action: deny, match: {}, examples: {matches: a}}} -> has no 'command'
          {id: p, rules: {id: r, action: deny, match: {command: rm}, examples: {}}} -> needs 'matches'
          {id: p, rules: {id: r, action: allow, match: {command: ls}, examples: {misses: ls -l}}} -> matches what it should miss
          {id: p, rules: {id: r, action: allow, match: {command: ls}, examples: {matches: ls; pwd}}} -> does not match its example
          {tools: {catalog: {name: q, commandSyntax: text}, policies: {id: p, rules: {id: r, action: deny, match: {toolName: q, command: rm}}}}} -> use 'commandPattern'
          """)
  void aBadPolicyIsRefused(String yaml, String message) {
    assertThat(errors(yaml)).singleElement().asString().startsWith("p.yml:1:").contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " -> ",
      quoteCharacter = '`',
      textBlock =
          """
          {action: /**, condition: authenticated}, {action: /admin/**, condition: "hasRole('ADMIN')"} -> p/1 has no effect, because p/0 (/**) allows
          {action: /u/*, condition: authenticated}, {action: "GET /u/{id}", condition: request.path.var.id == principal.id} -> p/1 has no effect
          {action: "a:*", condition: "hasAnyRole('A', 'B')"}, {action: "a:b", condition: "hasRole('A') and resource.x"} -> p/1 has no effect
          {action: "*", except: /b/**, condition: authenticated}, {action: /a, condition: "hasAnyRole('A', 'B')"} -> p/1 has no effect
          {action: /a, condition: principal.id} -> is never true or false
          {action: /a, condition: principal.id > 'a'} -> is not a number
          {action: /cafe\u0301} -> decomposed accents
          """)
  void aLikelySlipIsAWarning(String statements, String message) {
    assertThat(load("{id: p, statements: [" + statements + "]}").policies().warnings())
        .singleElement()
        .asString()
        .contains(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{action: /admin/**, condition: \"hasRole('ADMIN')\"}, {action: /**, except: /admin/x/**}",
        "{action: /a}, {action: /**, condition: authenticated}",
        "{action: /a/**, condition: authenticated}, {action: /a/*}",
        "{action: /a, condition: authenticated}, {action: GET /**}",
        "{action: [/a, /b/c], condition: authenticated}, {action: /*}",
        "{action: /a, condition: {rateLimiter: {permitsPerSecond: 1}}}, {action: /**}",
        "{action: /a, effect: deny}, {action: /**}",
      })
  void anAllowThatAddsSomethingIsNoWarning(String statements) {
    assertThat(load("{id: p, statements: [" + statements + "]}").policies().warnings()).isEmpty();
  }

  @Test
  void grantingAProgramThatRunsOthersIsAWarning() {
    assertThat(
            load("{id: p, rules: {id: r, action: allow, match: {command: [ls, awk]}}}")
                .policies()
                .warnings())
        .singleElement()
        .hasToString(
            "p.yml:1:61: 'awk' can run other programs, so this grants whatever they can do");
  }
}
