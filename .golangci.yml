version: "2"
run:
  tests: true
  timeout: 20m
  allow-parallel-runners: true
linters:
  default: standard
  enable: [errorlint, unconvert, wastedassign, revive]
  settings:
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: context-as-argument
        - name: error-strings
        - name: receiver-naming
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
