# The bundled stores, for infra/check.
sandbox: true
trial: { enabled: true }
