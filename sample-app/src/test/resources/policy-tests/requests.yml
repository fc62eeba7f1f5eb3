# yaml-language-server: $schema=../../../../../policy-core/src/main/resources/bylaw/suite.schema.json
name: routes
cases:
  - {request: GET /actuator/health, expect: allow, by: routes/health}
  - {request: GET /orders/1, expect: deny}
  - {request: GET /orders/1, principal: &customer {id: customer, roles: CUSTOMER, tenantId: acme}, expect: allow}
  - {request: GET /orders, expect: deny}
  - {request: GET /orders, principal: *customer, expect: allow}
  - {request: DELETE /orders/1, principal: *customer, expect: deny}
  - {request: GET /support/orders/1, principal: *customer, expect: deny}
  - {request: POST /mcp, principal: *customer, expect: deny}
  - {request: GET /support/orders/1, principal: &support {id: support, roles: SUPPORT, tenantId: acme}, expect: allow}
  - {request: POST /mcp, principal: *support, expect: allow, by: routes/support-desk}
  - {request: GET /actuator/policies, principal: *support, expect: deny}
  - {request: GET /actuator/policies, principal: &operator {id: operator, roles: OPERATOR}, expect: allow}
  - {name: operators only look, request: POST /actuator/loggers/ROOT, principal: *operator, expect: deny}
---
name: sales reports
cases:
  - {request: GET /tenants/acme/sales, principal: {id: manager, roles: MANAGER, tenantId: acme}, expect: allow}
  - {request: GET /tenants/acme/sales, principal: {id: support, roles: SUPPORT, tenantId: acme}, expect: deny}
  - {request: GET /tenants/acme/sales, principal: {id: globex-manager, roles: MANAGER, tenantId: globex}, expect: deny}
---
name: the catalogue allows each address ten calls a minute
cases:
  - {request: GET /products, time: 2027-01-04T09:00:00Z, expect: allow, by: routes/catalogue}
  - {request: GET /products, expect: allow}
  - {request: GET /products, expect: allow}
  - {request: GET /products, expect: allow}
  - {request: GET /products, expect: allow}
  - {request: GET /products, expect: allow}
  - {request: GET /products, expect: allow}
  - {request: GET /products, expect: allow}
  - {request: GET /products, expect: allow}
  - {request: GET /products, expect: allow}
  - {name: the eleventh, request: GET /products, expect: rate_limited}
  - {name: another address, request: {path: /products, remoteIp: 192.0.2.7}, expect: allow}
  - {name: a minute later, request: GET /products, time: 2027-01-04T09:01:00Z, expect: allow}
