# yaml-language-server: $schema=../../../../../policy-core/src/main/resources/bylaw/suite.schema.json
name: console
cases:
  - name: managers open the console
    request: GET /policy/console
    principal: &manager {id: manager, roles: MANAGER, tenantId: acme}
    expect: allow
    by: console/managers
  - {name: and try calls in it, action: "console:try", principal: *manager, expect: allow}
  - name: support staff do not
    action: console:read
    principal: {id: support, roles: SUPPORT, tenantId: acme}
    expect: deny
