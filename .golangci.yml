version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: indent-error-flow
        - name: receiver-naming
        - name: superfluous-else
        - name: var-declaration
    staticcheck:
      # ST1005: errors are sentences that designers read.
      checks: [all, -ST1000, -ST1003, -ST1005, -ST1020, -ST1021, -ST1022, -QF1001, -QF1008]
    # Each layer may import only the layers listed for it.
    depguard:
      rules:
        game-code:
          list-mode: lax
          files: ["${base-path}/asset/**", "${base-path}/runtime/**", "!$test"]
          deny:
            - { pkg: net/http, desc: a game links the runtime without HTTP }
            - { pkg: database/sql, desc: a game links the runtime without SQL }
            - { pkg: modernc.org/sqlite, desc: a game links the runtime without SQL }
        asset:
          list-mode: lax
          files: ["${base-path}/asset/**", "!$test"]
          deny: [{ pkg: github.com/espalier-bt/espalier, desc: "see the layers in docs/architecture.md" }]
          allow:
            - github.com/espalier-bt/espalier/internal/text
            - github.com/espalier-bt/espalier/asset
        runtime:
          list-mode: lax
          files: ["${base-path}/runtime/**", "!$test"]
          deny: [{ pkg: github.com/espalier-bt/espalier, desc: "see the layers in docs/architecture.md" }]
          allow:
            - github.com/espalier-bt/espalier/internal/text
            - github.com/espalier-bt/espalier/asset
            - github.com/espalier-bt/espalier/runtime
        picture:
          list-mode: lax
          files: ["${base-path}/picture/**", "!$test"]
          deny: [{ pkg: github.com/espalier-bt/espalier, desc: "see the layers in docs/architecture.md" }]
          allow:
            - github.com/espalier-bt/espalier/internal/text
            - github.com/espalier-bt/espalier/picture
        editor:
          list-mode: lax
          # The checks gather every layer's problems.
          files: ["${base-path}/internal/editor/**", "!${base-path}/internal/editor/check/**", "!$test"]
          deny: [{ pkg: github.com/espalier-bt/espalier, desc: "see the layers in docs/architecture.md" }]
          allow:
            - github.com/espalier-bt/espalier/internal/text
            - github.com/espalier-bt/espalier/asset
            - github.com/espalier-bt/espalier/runtime
            - github.com/espalier-bt/espalier/internal/editor
        debugger:
          list-mode: lax
          files: ["${base-path}/debugger/**", "!$test"]
          deny: [{ pkg: github.com/espalier-bt/espalier, desc: "see the layers in docs/architecture.md" }]
          allow:
            - github.com/espalier-bt/espalier/internal/text
            - github.com/espalier-bt/espalier/asset
            - github.com/espalier-bt/espalier/runtime
            - github.com/espalier-bt/espalier/picture
            - github.com/espalier-bt/espalier/debugger
        sim:
          list-mode: lax
          files: ["${base-path}/sim/**", "!$test"]
          deny: [{ pkg: github.com/espalier-bt/espalier, desc: "see the layers in docs/architecture.md" }]
          allow:
            - github.com/espalier-bt/espalier/internal/text
            - github.com/espalier-bt/espalier/asset
            - github.com/espalier-bt/espalier/runtime
            - github.com/espalier-bt/espalier/picture
            - github.com/espalier-bt/espalier/sim
        lab:
          list-mode: lax
          files: ["${base-path}/lab/**", "!$test"]
          deny: [{ pkg: github.com/espalier-bt/espalier, desc: "see the layers in docs/architecture.md" }]
          allow:
            - github.com/espalier-bt/espalier/internal/text
            - github.com/espalier-bt/espalier/asset
            - github.com/espalier-bt/espalier/runtime
            - github.com/espalier-bt/espalier/picture
            - github.com/espalier-bt/espalier/debugger
            - github.com/espalier-bt/espalier/sim
            - github.com/espalier-bt/espalier/lab
            - github.com/espalier-bt/espalier/internal/editor/names
        store:
          list-mode: lax
          files: ["${base-path}/internal/store/**", "!$test"]
          deny: [{ pkg: github.com/espalier-bt/espalier, desc: "see the layers in docs/architecture.md" }]
          allow:
            - github.com/espalier-bt/espalier/internal/text
            - github.com/espalier-bt/espalier/asset
            - github.com/espalier-bt/espalier/internal/store
        application:
          list-mode: lax
          files: ["${base-path}/internal/workspace/**", "${base-path}/internal/playback/**", "!$test"]
          deny: [{ pkg: github.com/espalier-bt/espalier/internal/web, desc: "routes call the application, never the reverse" }]
  exclusions:
    presets: [std-error-handling, common-false-positives]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
