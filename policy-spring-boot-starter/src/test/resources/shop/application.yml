spring:
  main.banner-mode: "off"
  ai.mcp:
    server.enabled: false
    client.enabled: false
server.address: 127.0.0.1
logging.level:
  root: warn
  dev.bylaw.spring: info
management:
  endpoints.web.exposure.include: health, metrics
  endpoint.health.show-details: always
  health.redis.enabled: false

policy:
  approvals.max-pending: 5
  policies:
    - id: shop
      statements:
        - action: [/shop/**, /actuator/**, /policy/approvals/**]
        - action: GET /limited/{key}
          condition:
            groupedRateLimiter: {part: request.path.var.key, permits: 10, per: 1d}
        - action: approval:*
          condition: hasRole('MANAGER')
        - action: approval:read
          condition: resource.call.senderId == principal.id
        - action: approval:decide
          condition: hasRole('LEAD') and resource.call.arguments.amount <= 100
  tools:
    policies:
      - id: payments
        default: deny
        rules:
          - {id: refunds, match: {toolName: [refund, attach, ship]}, action: allow}
          - id: one-a-day
            match:
              toolName: payout
              condition: {groupedRateLimiter: {part: tenantId, permits: 1, per: 1d}}
            action: allow
          - {id: four-eyes, match: {}, action: require_approval, reason: Moves money}
          - {id: suspended, match: {condition: "hasRole('SUSPENDED')"}, action: deny}
