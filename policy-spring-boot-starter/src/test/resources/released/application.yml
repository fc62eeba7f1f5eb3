spring:
  main.banner-mode: "off"
  ai.mcp:
    server.enabled: false
    client.enabled: false

policy:
  approvals.initialize-schema: always
  repository: {enabled: true, initialize-schema: always}
  policies:
    - id: approvers
      statements:
        - action: approval:*
          condition: principal.id == 'manager'
  tools.policies:
    - id: shipping
      rules:
        - {id: four-eyes, match: {toolName: ship}, action: require_approval, reason: Goods leave}
