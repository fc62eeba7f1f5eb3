# Uses every key of a suite. Free-form data is left empty, since any key is valid there.
name: Every kind of case
locations: [every-key.policy.yml]
policy: {id: open, statements: [{action: /open}]}
cases:
  - {name: shorthand, request: "GET /open?page=2", expect: allow, by: open/0, time: "2027-01-31T09:00:00Z"}
  - request: {method: POST, path: /closed, remoteIp: 192.0.2.1, headers: {}, cookies: {}, attributes: {}}
    principal: {id: 7, roles: [SUPPORT], authorities: [read], tenantId: other, policies: [], attributes: {}}
    expect: deny
  - {action: "order:refund", resource: {}, expect: deny}
  - tool:
      agentId: assistant
      toolName: exec
      command: git push
      sender: {channelId: chat, senderId: customer}
      riskLevel: high
      arguments: {}
      metadata: {}
    expect: require_approval
    reason: Publishes code
    warnings: []
    appliedRules: [push]
