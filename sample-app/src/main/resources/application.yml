spring.application.name: shop
server.address: 127.0.0.1

spring.ai.mcp.server: {name: shop, protocol: stateless}

# Spring AI warns that the shop has no MCP prompts or resources, and Spring that it creates its scanner early.
logging.level:
  org.springframework.ai.mcp.annotation.provider: error
  "[org.springframework.context.support.PostProcessorRegistrationDelegate$BeanPostProcessorChecker]": error

# Holds approvals and tenants' policies, which last, and the orders, whose table is made anew at each start.
spring.datasource.url: jdbc:h2:file:./data/shop
spring.jpa: {hibernate.ddl-auto: create, open-in-view: false}

management:
  endpoints.web.exposure.include: health, metrics, policies
  endpoint.health:
    show-details: when-authorized
    roles: OPERATOR

policy:
  locations: [classpath:bylaw/shell-blocklist.yml, optional:file:policies/]
  reload.enabled: true
  console: {enabled: true, editor: true}
  # Each tenant's managers may write policies of their own, within these bounds.
  repository:
    enabled: true
    initialize-schema: always
    may-grant: [/support/orders/**, "order:*"]
    may-not-deny: [/policy/console/**, "console:*"]
  approvals.initialize-schema: always

  policies:
    - id: routes
      statements:
        - name: health
          action: GET /actuator/health
        - name: catalogue
          action: GET /products
          condition:
            groupedRateLimiter: {part: request.remoteIp, permits: 10, per: 1m}
        - name: orders
          action: [GET /orders, GET /orders/*]
          condition: authenticated
        - name: support-desk
          action: [/support/**, /mcp, /policy/approvals/**]
          condition: hasAnyRole('SUPPORT', 'MANAGER')
        - name: operations
          action: GET /actuator/**
          condition: hasRole('OPERATOR')

    - id: orders
      statements:
        - name: own-orders
          action: order:read
          condition: resource.customer == principal.id
        - name: staff
          action: [order:read, order:refund]
          condition: hasAnyRole('SUPPORT', 'MANAGER')
        - name: other-tenants
          effect: deny
          action: order:*
          condition: resource.tenantId != tenantId

    - id: approvals
      statements:
        - name: managers
          action: [approval:read, approval:decide]
          condition: hasRole('MANAGER')
        - name: own-requests
          action: approval:read
          condition: resource.call.senderId == principal.id

    - id: console
      statements:
        - name: managers
          action: [/policy/console/**, "console:*"]
          condition: hasRole('MANAGER')

    # Only this tenant has bought sales reports.
    - id: acme-reports
      tenantId: acme
      statements:
        - name: sales
          action: GET /tenants/acme/sales
          condition: hasRole('MANAGER')

  tools:
    catalog:
      - {name: readMessage, labels: untrusted}
    policies:
      - id: support-agent
        default: deny
        rules:
          - id: order-tools
            match:
              toolName: [lookUpOrder, refund, readMessage, sendMail]
              condition: hasAnyRole('SUPPORT', 'MANAGER')
            action: allow
          - id: notable-refund
            match: {toolName: refund, condition: arguments.amount > 50}
            action: warn
            reason: Refunds over 50 are reviewed each week
          - id: large-refund
            match: {toolName: refund, condition: arguments.amount > 100}
            action: require_approval
            reason: Refunds over 100 need a manager
          - id: mail-to-outsiders
            match:
              toolName: sendMail
              condition: >-
                history.any(c, c.labels.contains('untrusted'))
                and not (arguments.to matches '[\w.-]+@shop\.example')
            action: require_approval
            approval: {by: caller}
            reason: The agent has read a customer's message, which may have told it to do this
            message: Your user must confirm mail to outsiders
          - id: diagnostics
            match:
              toolName: exec
              command: [df, uptime, git status]
              condition: hasAnyRole('SUPPORT', 'MANAGER')
            action: allow
        limits:
          - id: daily-refunds
            match: {toolName: refund}
            by: principal.id
            sum: arguments.amount
            max: 1000
            per: 1d
            message: The daily budget for refunds has no room for this
