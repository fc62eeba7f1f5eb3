# Uses every key of a suite. Free-form data is left empty, since any key is valid there.
name: Every kind of case
locations: [every-key.policy.yml]
policy: {id: open, statements: [{action: /open}]}
cases:
  - {name: shorthand, request: "GET /open?page=2", expect: allow, by: open/0, time: "2027-01-31T09:00:00Z"}
  - request: {method: POST, path: /closed, remoteIp: 192.0.2.1, headers: {}, cookies: {}, attributes: {}}
    principal: {id: 7, roles: [SUPPORT], authorities: [read], tenantId: other, policies: [], attributes: {}, factors: {}, fullyAuthenticated: true}
    expect: deny
  - {action: "order:refund", resource: {}, expect: deny}
  - {time: "2027-01-31T22:00:00Z", action: "order:read", principal: {id: 42, tenantId: acme}, expect: deny, status: 404}
  - tool:
      agentId: assistant
      toolName: exec
      command: git push
      sender: {channelId: chat, senderId: customer}
      riskLevel: high
      arguments: {}
      metadata: {}
      conversationId: first
      result: {}
      succeeded: true
    expect: require_approval
    reason: Publishes code
    message: Ask first
    warnings: []
    appliedRules: [push]
