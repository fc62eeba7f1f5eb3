# yaml-language-server: $schema=../../../../../policy-core/src/main/resources/bylaw/suite.schema.json
name: orders
cases:
  - name: customers read their own orders
    action: order:read
    resource: &order {customer: customer, tenantId: acme}
    principal: &customer {id: customer, roles: CUSTOMER, tenantId: acme}
    expect: allow
    by: orders/own-orders
  - name: but nobody else's
    action: order:read
    resource: {customer: neighbour, tenantId: acme}
    principal: *customer
    expect: deny
  - {name: and refund none, action: "order:refund", resource: *order, principal: *customer, expect: deny}
  - name: staff refund
    action: order:refund
    resource: *order
    principal: {id: support, roles: SUPPORT, tenantId: acme}
    expect: allow
    by: orders/staff
  - name: no role reaches another tenant's order
    action: order:read
    resource: *order
    principal: {id: globex-manager, roles: MANAGER, tenantId: globex}
    expect: deny
    by: orders/other-tenants
---
name: approvals
cases:
  - name: managers decide
    action: approval:decide
    resource: &request {call: {senderId: support}}
    principal: {id: manager, roles: MANAGER, tenantId: acme}
    expect: allow
    by: approvals/managers
  - name: whoever asked may follow the request
    action: approval:read
    resource: *request
    principal: &support {id: support, roles: SUPPORT, tenantId: acme}
    expect: allow
    by: approvals/own-requests
  - {name: but not decide it, action: "approval:decide", resource: *request, principal: *support, expect: deny}
  - name: nor read a colleague's
    action: approval:read
    resource: {call: {senderId: manager}}
    principal: *support
    expect: deny
