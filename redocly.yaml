extends:
  - recommended
telemetry: off
rules:
  # The project names no licence.
  info-license: off
