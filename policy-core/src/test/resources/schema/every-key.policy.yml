# Uses every key of the language. Keys and values that the tests respell appear nowhere as data.
policy:
  definitions: {}
  policies:
    - id: shop
      name: Shop
      category: sales
      description: Every form of action and condition
      type: custom
      tenantId: acme
      attachTo: {roles: [SUPPORT], principals: [42]}
      condition: {authenticated: true}
      statements:
        - name: closed
          effect: deny
          message: No such order
          status: 404
          action: ["PUT,DELETE /orders/*", "order:*"]
          except: {composite: [{all: {method: [GET]}}]}
          condition:
            time:
              notBefore: 2027-01-01
              notAfter: 2028-01-01T00:00:00Z
              daysOfWeek: [sunday]
              from: "22:00"
              to: "6:00"
              zone: Europe/Paris
              negate: false
        - action:
            path:
              pattern: [/files/**]
              method: [POST]
              options: {caseSensitive: false, separator: /, decodeAndParseSegments: true}
          condition:
            bool:
              negate: false
              or: [hasRole('MANAGER')]
              and:
                - all: {negate: false}
                - inRole: {value: SUPPORT, negate: true}
                - inTenant: {value: user, negate: false}
                - eq: {part: principal.id, value: 7, ignoreCase: true, negate: true}
                - contains: {part: request.path, value: "#{principal.id}"}
                - startsWith: {part: request.path, value: /files}
                - endsWith: {part: request.path, value: .txt}
                - in: {part: tenantId, value: [acme], ignoreCase: true, negate: false}
                - regular: {part: principal.id, pattern: 'u\d+', ignoreCase: false, timeout: 10, negate: false}
                - path: {part: request.path, pattern: [/files/*], options: {}, negate: false}
                - spel: {expression: authenticated, negate: false}
        - action: "*"
          except: /files/**
          condition: {rateLimiter: {permits: 10, per: 1d, burst: 5}}
        - action: /a
          condition: {redisRateLimiter: {permitsPerSecond: 10, windowSeconds: 5, strictFailure: true}}
        - action: /b
          condition: {groupedRateLimiter: {part: principal.id, permitsPerSecond: 1, windowSeconds: 2, strictFailure: false, expireAfterAccessSecond: 60}}
        - action: /c
          condition: {redisGroupedRateLimiter: {part: principal.id, permits: 2, per: 500ms, burst: 1}}
  tools:
    catalog:
      - {name: exec, riskLevel: medium, commandArgument: line, commandSyntax: shell, workingDirectory: /ws, labels: [shell-like], approvalIgnores: [note]}
    programs:
      - name: [deploy]
        operands: text path
        options: {plain: -v|--verbose, writes: ["-o|--output="]}
        traits: [starts-here]
        harmless: '\d+'
        subcommands: [status, {name: run, traits: launches}]
    policies:
      - id: everyone
        version: 1.10
        rules:
          - id: push
            match: {toolName: [exec], commandPattern: git push, riskLevel: [high], labels: [shell-like]}
            action: require_approval
            reason: Publishes code
            message: Ask first
            priority: -1
            approval: {by: others, count: 2, remember: conversation}
            examples: {matches: [git push], misses: [git status]}
          - {id: publish, match: {command: [npm publish], unless: [--dry-run]}, action: warn}
        limits:
          - {id: budget, match: {toolName: [refund]}, by: [principal.id], sum: arguments.amount, max: 500, per: 1d, exceeded: rate_limited}
        violations:
          - {id: risky, condition: riskLevel > 'high', severity: critical, message: Too risky}
      - id: coder
        agents: [coder]
        default: inherit
        overrides: [risky, {id: push, command: [git push], paths: [/ws], hosts: [example.org]}]
        rules:
          - id: list
            match: {command: [ls], redirects: true, paths: [/ws], hosts: ["*.example.org"], variables: [DEBUG], senderIds: [manager], channelIds: [mcp], condition: authenticated}
            action: allow
      - {id: lobby, channels: [lobby], default: deny, rules: []}
