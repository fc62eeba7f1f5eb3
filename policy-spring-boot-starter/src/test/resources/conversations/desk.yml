policies:
  - id: desk
    statements:
      - {action: [/mcp, /mcp/**, /sse, /policy/approvals/**, /desk/**], condition: authenticated}
      - {action: "approval:*", condition: "principal.id.startsWith('boss')"}
      - {action: "approval:decide", effect: deny, condition: "principal.id == 'barred'"}
      - {action: ["mcp:resource:handbook", "mcp:prompt:greeting"], condition: authenticated}
      - {action: "mcp:resource:file", condition: "resource.arguments.owner == principal.id or principal.id == 'boss'"}
      - {action: ["mcp:resource:salaries", "mcp:prompt:dismissal"], condition: "principal.id == 'boss'"}
      - {action: "*", condition: "principal.id == 'wild'"}
tools:
  catalog:
    - {name: fetch, labels: untrusted}
    - {name: "send*", labels: outbound, approvalIgnores: note}
  policies:
    - id: agent
      default: allow
      rules:
        - id: leak
          match: {labels: outbound, condition: "history.any(c, c.labels.contains('untrusted'))"}
          action: require_approval
          approval: {by: caller}
          reason: It has read the web
          message: Ask your user
        - id: bulk
          match: {toolName: sendMail, condition: "arguments.to == 'all'"}
          action: require_approval
          approval: {count: 2}
          reason: It goes to everyone
        - {id: print, match: {toolName: print}, action: require_approval, approval: {by: caller, remember: conversation}}
        - id: as-quoted
          match:
            toolName: pay
            condition: "not history.any(c, c.toolName == 'quote' and c.succeeded and c.result.price == arguments.amount)"
          action: deny
          message: Ask for a quote first
        - {id: night, match: {condition: "metadata.shift == 'night'"}, action: deny}
      limits:
        - {id: budget, match: {toolName: refund}, by: principal.id, sum: arguments.amount, max: 200, per: 1d, exceeded: require_approval}
