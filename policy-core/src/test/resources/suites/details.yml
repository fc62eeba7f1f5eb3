name: the forms of an action
policy:
  policies:
    - id: p
      statements:
        - {name: methods, action: "put, DELETE /orders/*"}
        - {name: all-options, action: {all: {method: OPTIONS}}}
        - {name: any-case, action: {path: {pattern: /Docs/**, method: [get], options: {case-sensitive: false}}}}
        - {name: dots, action: {path: {pattern: "/feeds.*.xml", options: {separator: "."}}}}
        - {name: raw, action: {path: {pattern: /raw/a, method: "*", options: {decodeAndParseSegments: false}}}}
        - {name: composite, action: {composite: [/a, {path: {pattern: /b}}, "*:read"]}}
        - {name: digits, action: '/items/{id:\d{2}}', condition: request.path.var.id > 20}
        - {name: rest, action: "/files/{*path}", condition: "request.path.var.path.startsWith('/pub')"}
        - {name: partial, action: "/home/u-#{principal.id}.*"}
        - {name: root, action: {all: {}}, condition: {inRole: {value: ROOT}}}
cases:
  - {request: put /orders/1, expect: allow, by: p/methods}
  - {request: POST /orders/1, expect: deny}
  - {request: BREW /orders/1, expect: deny}
  - {request: OPTIONS /anything, expect: allow, by: p/all-options}
  - {request: HEAD /dOCS/x, expect: allow, by: p/any-case}
  - {request: GET /feeds.news.xml, expect: allow, by: p/dots}
  - {request: GET /feeds.a.b.xml, expect: deny}
  - {request: GET /raw/a, expect: allow}
  - {request: GET /raw/%61, expect: deny}
  - {request: GET /b, expect: allow, by: p/composite}
  - {action: "order:read", expect: allow, by: p/composite}
  - {request: GET /items/21, expect: allow}
  - {request: GET /items/20, expect: deny}
  - {request: GET /items/210, expect: deny}
  - {request: GET /files/pub/a%20b, expect: allow}
  - {request: GET /files/private, expect: deny}
  - {request: GET /home/u-a+b.txt, principal: {id: a+b}, expect: allow, by: p/partial}
  - {request: GET /home/u-aab.txt, principal: {id: a+b}, expect: deny}
  - {request: GET /home/u-.txt, expect: deny}
  - {request: BREW /x, principal: {id: u, roles: [ROOT]}, expect: allow, by: p/root}
  - {action: anything, principal: {id: u, roles: [ROOT]}, expect: allow, by: p/root}
---
name: paths that servers could read in two ways
policy: {policies: [{id: p, statements: [{action: /**}]}]}
cases:
  - {request: GET /.well-known/a..b/, expect: allow}
  - {request: "GET /;jsessionid=1", expect: allow}
  - {request: GET /a%2Fb, expect: allow}
  - {request: GET /a/., expect: deny}
  - {request: "GET /a/..;x/b", expect: deny}
  - {request: "GET /a/;x/b", expect: deny}
  - {request: GET /a/..%2Fb, expect: deny}
  - {request: GET /a%, expect: deny}
  - {request: GET /a%zz, expect: deny}
  - {request: "GET /a;x=%zz", expect: deny}
  - {request: GET /%c0%ae, expect: deny}
  - {request: GET /%EF%BF%BF, expect: deny}
  - {request: OPTIONS *, expect: deny}
---
name: doubt widens a deny and narrows an allow, and the other way round in an exception
policy:
  policies:
    - id: p
      statements:
        - {action: /**, except: [/private, "/teams/#{principal.attributes.rival}/**"]}
        - {name: wall, effect: deny, action: /walled/**, except: "/walled/#{principal.id}"}
        - {name: own, effect: deny, action: "/vote/#{principal.attributes.party}"}
        - {name: either, effect: deny, action: ["/x/{id}/*", "/x/*/{id}"], condition: request.path.var.id == 'bad'}
cases:
  - {request: GET /private/, expect: deny}
  - {request: GET /teams/red/a, principal: {id: u, attributes: {rival: blue}}, expect: allow}
  - {request: GET /teams/red/a, principal: {id: u}, expect: deny}
  - {request: GET /walled/u, principal: {id: u}, expect: allow}
  - {request: GET /walled/u/, principal: {id: u}, expect: deny, by: p/wall}
  - {request: GET /walled/u, expect: deny, by: p/wall}
  - {request: GET /vote/a, principal: {id: u, attributes: {party: b}}, expect: allow}
  - {request: GET /vote/a, principal: {id: u}, expect: deny, by: p/own}
  - {request: GET /x/good/bad, expect: deny, by: p/either}
  - {request: GET /x/good/fine, expect: allow}
---
name: an undecided policy condition keeps its denies and loses its allows
policy:
  policies:
    - {id: base, statements: [{action: /shared}]}
    - id: p
      condition: principal.attributes.level > 3
      statements: [{action: /own}, {effect: deny, action: /shared}]
    - {id: named, type: system, attachTo: {principals: [u7]}, statements: [{action: /seven}]}
cases:
  - {request: GET /own, principal: {id: u, attributes: {level: 4}}, expect: allow}
  - {request: GET /own, principal: {id: u}, expect: deny}
  - {request: GET /shared, principal: {id: u}, expect: deny, by: p/1}
  - {request: GET /shared, principal: {id: u, attributes: {level: 1}}, expect: allow}
  - {request: GET /seven, principal: {id: u7}, expect: allow, by: named/0}
  - {request: GET /seven, principal: {id: u8}, expect: deny}
---
name: limiters
policy:
  policies:
    - id: p
      statements:
        - {name: slow, action: [/slow, /slow/**], condition: {rateLimiter: {permitsPerSecond: 0.05e+1, burst: 2}}}
        - {name: keyed, action: /keyed, condition: {groupedRateLimiter: {part: request.header.X-Key, permits: 1, per: 1h, expireAfterAccessSecond: 1}}}
        - name: both
          action: /both
          condition:
            bool:
              and:
                - groupedRateLimiter: {part: principal.id, permits: 1, per: 1d}
                - redisRateLimiter: {permits: 2, per: 1d}
cases:
  - {name: two patterns take one permit, request: GET /slow, time: "2027-01-04T10:00:00Z", expect: allow}
  - {request: GET /slow, expect: allow}
  - {request: GET /slow, time: "2027-01-04T10:00:01Z", expect: rate_limited, by: p/slow}
  - {request: GET /slow, time: "2027-01-04T10:00:02Z", expect: allow}
  - {request: {path: /keyed, headers: {X-Key: a}}, expect: allow}
  - {name: idling resets no limit, request: {path: /keyed, headers: {X-Key: a}}, time: "2027-01-04T10:30:00Z", expect: rate_limited}
  - {name: an undecided part is exhausted, request: {path: /keyed, headers: {X-Key: [b, c]}}, expect: rate_limited}
  - {name: callers without a key share a bucket, request: GET /keyed, expect: allow}
  - {request: GET /keyed, expect: rate_limited}
  - {request: GET /both, principal: {id: u1}, expect: allow}
  - {name: a refused caller drains no later limiter, request: GET /both, principal: {id: u1}, expect: rate_limited}
  - {request: GET /both, principal: {id: u2}, expect: allow}
  - {name: a clock set back takes no permits away, request: GET /slow, time: "2027-01-04T09:00:00Z", expect: allow}
---
name: time
policy:
  policies:
    - id: p
      statements:
        - {action: /night, condition: {time: {from: "22:00", to: "6:00"}}}
        - {action: /evening, condition: {time: {from: "18:00", to: "24:00", negate: true}}}
        - {action: /sale, condition: {time: {notBefore: 2027-02-01, notAfter: "2027-02-02T12:00:00", zone: Asia/Tokyo}}}
        - {action: /launch, condition: {time: {notBefore: "2027-02-01T00:00:00+01:00"}}}
cases:
  - {request: GET /night, time: "2027-01-04T22:00:00Z", expect: allow}
  - {request: GET /evening, expect: deny}
  - {request: GET /night, time: "2027-01-05T05:59:59Z", expect: allow}
  - {request: GET /evening, expect: allow}
  - {request: GET /night, time: "2027-01-05T06:00:00Z", expect: deny}
  - {request: GET /sale, time: "2027-01-31T14:59:59Z", expect: deny}
  - {request: GET /sale, time: "2027-01-31T15:00:00Z", expect: allow}
  - {request: GET /launch, expect: deny}
  - {request: GET /sale, time: "2027-02-02T03:00:00Z", expect: deny}
  - {request: GET /launch, expect: allow}
---
name: tool policies in detail
policy:
  tools:
    catalog:
      - {name: "db_*", riskLevel: medium, commandArgument: sql, commandSyntax: text}
      - {name: DB_admin, riskLevel: high}
    policies:
      - id: base
        default: require_approval
        rules:
          - {id: select, match: {toolName: "db_*", commandPattern: "(?i)select"}, action: allow}
          - {id: first, match: {riskLevel: high}, action: require_approval, reason: First}
          - {id: second, match: {toolName: db_admin}, action: require_approval, reason: Second}
          - {id: medium, match: {riskLevel: medium}, action: warn}
          - {id: write, match: {toolName: sh, command: echo, redirects: true}, action: allow}
          - {id: slow, match: {toolName: scan, commandPattern: '^(.*a){25}$'}, action: warn}
        violations:
          - {id: tagged, condition: "metadata.tag == 'x'", severity: warning, message: Tagged}
      - {id: free, agents: free, default: allow, overrides: "*"}
cases:
  - {tool: {toolName: db_read, arguments: {sql: SELECT 1}}, expect: allow, by: select, warnings: [Rule 'medium' matched]}
  - {name: a grant does not end inside a word, tool: {toolName: db_read, arguments: {sql: selection}}, expect: require_approval, by: base}
  - {tool: {toolName: db_admin, arguments: {sql: select 1}}, expect: require_approval, reason: First, appliedRules: [select, first, second]}
  - {tool: {toolName: sh, command: echo a > b}, expect: allow}
  - {tool: {toolName: sh, command: "true"}, expect: allow}
  - {tool: {toolName: sh, command: "# nothing"}, expect: require_approval}
  - {tool: {toolName: other, metadata: {tag: x}}, expect: require_approval, warnings: [Tagged]}
  - {tool: {toolName: scan, command: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!}, expect: deny, by: slow, appliedRules: []}
  - {tool: {agentId: free, toolName: db_admin, metadata: {tag: x}}, expect: allow, warnings: [], appliedRules: []}
  - {tool: {agentId: free}, expect: deny, reason: "The call has no agent, tool or sender"}
  - {tool: {agentId: free, toolName: a, sender: {senderId: ""}}, expect: deny}
---
name: no spelling or shape of a value slips past a rule
policy:
  policies:
    - id: p
      statements:
        - {action: {path: {pattern: "/u/#{principal.id}", options: {caseSensitive: false}}}}
        - {action: /vote/*}
        - {effect: deny, action: {path: {pattern: "/vote/#{principal.id}", options: {caseSensitive: false}}}}
    - {id: wide, type: system, attachTo: {roles: [A, B, C, D, E]}, statements: [{action: /wide}]}
    - {id: narrow, type: system, attachTo: {roles: [A]}, statements: [{action: /narrow}]}
  tools:
    policies:
      - id: t
        rules:
          - {id: docs, match: {toolName: read, condition: {path: {part: arguments.path, pattern: [/srv/docs/**, "https://example.com/**"]}}}, action: allow}
          - {id: rest, match: {toolName: [exec, "admin.*", run]}, action: allow}
          - {id: force, match: {toolName: exec, commandPattern: "^git .*--force"}, action: deny}
          - {id: admin, match: {condition: {path: {part: toolName, pattern: "Admin.*", options: {separator: "."}}}}, action: deny}
        violations:
          - {id: wipe, condition: "command.contains('rm -rf')", severity: critical, message: Wipes}
cases:
  - {request: GET /U/bob, principal: {id: bob}, expect: allow}
  - {request: GET /u/BOB, principal: {id: bob}, expect: deny}
  - {request: GET /vote/%C3%89, principal: {id: é}, expect: deny}
  - {request: GET /wide, principal: {id: u, roles: [A]}, expect: allow}
  - {request: GET /narrow, principal: {id: u, roles: [A, E]}, expect: allow}
  - {tool: {toolName: read, arguments: {path: /srv/docs/a}}, expect: allow}
  - {tool: {toolName: read, arguments: {path: "https://example.com/a"}}, expect: allow}
  - {tool: {toolName: read, arguments: {path: /srv/docs/../keys}}, expect: deny}
  - {tool: {toolName: read, arguments: {path: /srv/docs/%2e%2e/keys}}, expect: deny}
  - {tool: {toolName: exec, command: "git push -o 'a\nb' --force"}, expect: deny, by: force}
  - {tool: {toolName: exec, command: "git status\necho --force"}, expect: deny, by: force}
  - {tool: {toolName: Admin.wipe}, expect: deny, by: admin}
  - {tool: {toolName: run, arguments: {command: [sh, -c, rm -rf /x]}}, expect: deny, by: wipe}
---
name: a pattern that ends a command does not grant what xargs appends
policy:
  tools:
    policies:
      - id: t
        rules:
          - {id: pipes, match: {command: [ls, xargs]}, action: allow}
          - {id: build, match: {commandPattern: "^mvn test$|^wc -l"}, action: allow}
cases:
  - {tool: {toolName: exec, command: ls | xargs wc -l}, expect: allow}
  - {tool: {toolName: exec, command: ls | xargs mvn test}, expect: deny}
---
name: a window sizes the bucket
policy:
  policies:
    - id: p
      statements:
        - action: /login
          condition: {redisGroupedRateLimiter: {part: request.remoteIp, permitsPerSecond: 0.1, windowSeconds: 25, strictFailure: true}}
cases:
  - {request: POST /login, expect: allow}
  - {request: POST /login, expect: allow}
  - {request: POST /login, expect: rate_limited}
---
name: without policies, nothing is allowed
policy: {}
cases:
  - {request: GET /, principal: {roles: [ADMIN]}, expect: deny}
  - {action: a, resource: null, principal: null, expect: deny}
  - {tool: {toolName: a, command: null}, expect: deny, reason: No tool policy applies}
