policy:
  policies:
    - id: shop
      statements:
        - action: /**
          condition: authenticated
        - action: order:cancel
          condition: hasAnyRole('MANAGER', 'TRAVELLER')
        - action: order:cancel
          effect: deny
          condition: hasRole('TRAVELLER') and hasIpAddress('127.0.0.0/8')
        - action: "approval:*"
          condition: hasRole('MANAGER')
  tools:
    policies:
      - id: defaults
        default: deny
        rules:
          - id: everyday
            match: {toolName: [whoami, refund, receipt, cancel, reopen, deploy, purge, fail, "*release"]}
            action: allow
          - id: listing
            match: {toolName: exec, command: ls}
            action: allow
          - id: managers
            match: {toolName: [payroll, late], condition: "hasRole('MANAGER')"}
            action: allow
          - id: hourly
            match:
              toolName: report
              condition: {groupedRateLimiter: {part: principal.id, permits: 1, per: 1h}}
            action: allow
          - id: large-refund
            match: {toolName: [refund, receipt], condition: arguments.amount > 100}
            action: deny
            reason: Over the refund limit
          - id: forced
            match: {toolName: purge, condition: arguments.force == true}
            action: deny
          - id: forced-flag
            match: {toolName: prerelease, condition: arguments.flags.force == true}
            action: deny
          - id: risky
            match: {riskLevel: high}
            action: require_approval
            reason: Changes production
      - id: kiosk
        agents: kiosk
        rules:
          - {id: no-refunds, match: {toolName: refund}, action: deny}
