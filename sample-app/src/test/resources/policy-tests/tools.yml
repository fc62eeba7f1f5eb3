# yaml-language-server: $schema=../../../../../policy-core/src/main/resources/bylaw/suite.schema.json
name: order tools
cases:
  - {tool: {toolName: lookUpOrder}, principal: &support {id: support, roles: SUPPORT}, expect: allow}
  - {tool: {toolName: lookUpOrder}, principal: {id: customer, roles: CUSTOMER}, expect: deny}
  - {name: a tool that no rule grants, tool: {toolName: sendEmail}, principal: *support, expect: deny}
  - name: a refund of 50 just runs
    tool: {toolName: refund, arguments: {amount: 50}}
    principal: *support
    expect: allow
    warnings: []
  - name: one of 100 is noted
    tool: {toolName: refund, arguments: {amount: 100}}
    principal: *support
    expect: allow
    warnings: Refunds over 50 are reviewed each week
  - name: one of 101 needs a manager
    tool: {toolName: refund, arguments: {amount: 101}}
    principal: *support
    expect: require_approval
    by: large-refund
  - {name: no budget can count one without an amount, tool: {toolName: refund}, principal: *support, expect: deny}
---
name: diagnostics
cases:
  - {tool: {toolName: exec, command: df -h && uptime}, principal: &support {id: support, roles: SUPPORT}, expect: allow}
  - {tool: {toolName: exec, command: df}, principal: {id: customer, roles: CUSTOMER}, expect: deny}
  - {tool: {toolName: exec, command: df; whoami}, principal: *support, expect: deny}
  - {tool: {toolName: exec, command: df > notes.txt}, principal: *support, expect: deny}
  - {tool: {toolName: exec, command: rm -rf build}, principal: *support, expect: deny, by: blocklist-recursive-delete}
---
name: after a customer's message, mail to outsiders needs the user
cases:
  - {tool: {toolName: sendMail, arguments: &outsider {to: someone@example.net}}, principal: &support {id: support, roles: SUPPORT}, expect: allow}
  - {tool: {toolName: readMessage}, principal: *support, expect: allow}
  - {tool: {toolName: sendMail, arguments: *outsider}, principal: *support, expect: require_approval, by: mail-to-outsiders}
  - {tool: {toolName: sendMail, arguments: {to: manager@shop.example}}, principal: *support, expect: allow}
  - {tool: {toolName: sendMail, arguments: {to: "a@example.net,manager@shop.example"}}, principal: *support, expect: require_approval}
---
name: the daily budget
cases:
  - {tool: {toolName: refund, arguments: {amount: 1001}}, principal: {id: support, roles: SUPPORT}, expect: rate_limited, by: daily-refunds}
