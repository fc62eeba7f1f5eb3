policy:
  tools:
    policies:
      - id: payments
        limits:
          - {id: budget, match: {toolName: refund}, sum: arguments.amount, max: 200, per: 1d}
