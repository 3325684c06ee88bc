# `make test` runs every check. It needs Go, Node 20 or later, and Chromium.

GOLANGCI_VERSION := v2.12.2
GOLANGCI ?= $(CURDIR)/.tools/golangci-lint-$(GOLANGCI_VERSION)
# The linter's cache holds absolute paths, so one shared with another checkout gives false findings.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
MODULES := . $(patsubst %/go.mod,%,$(wildcard examples/*/go.mod))
NODE_MODULES := node_modules/.package-lock.json

.PHONY: test fresh lint test-go test-browser generate format pictures bench-canvas dist
.NOTPARALLEL:

test: fresh lint test-go test-browser

# Remakes everything that is both generated and committed, the built client included.
generate: $(NODE_MODULES)
	go generate ./...
	node web/build.mjs

# Fails if `make generate` changes anything.
CHECKSUMS = find . \( -name .git -o -name .tools -o -name node_modules -o -name test-results -o -path ./dist \) -prune \
	-o -type f ! -name '*.db' ! -name '*.db-*' -exec cksum {} + | sort -k 3
fresh: $(NODE_MODULES)
	@mkdir -p .tools && $(CHECKSUMS) > .tools/checksums
	$(MAKE) --no-print-directory generate
	@$(CHECKSUMS) | diff .tools/checksums - || \
		{ echo 'These generated files were stale. They are remade now: commit them.' >&2; exit 1; }

lint: $(NODE_MODULES) $(GOLANGCI)
	for module in $(MODULES); do (cd $$module && $(GOLANGCI) run --config $(CURDIR)/.golangci.yml ./...) || exit 1; done
	npx biome check --error-on-warnings
	npx tsc

format: $(NODE_MODULES) $(GOLANGCI)
	$(GOLANGCI) fmt
	npx biome check --write

test-go:
	for module in $(MODULES); do go -C $$module test -race ./... || exit 1; done

test-browser: $(NODE_MODULES)
	npx playwright test

# Follows the tutorial in a browser, and remakes the manual's screenshots on the way.
pictures: $(NODE_MODULES)
	ESPALIER_PICTURES=1 npx playwright test web/e2e/manual.spec.ts

# Times the canvas with a tree of 5,000 nodes beside one of 30.
bench-canvas: $(NODE_MODULES)
	npx playwright test --config web/e2e/canvas/bench.config.ts

# Builds the release archives into dist/. VERSION=1.2.0 names them; git does by default.
dist: $(NODE_MODULES)
	go run ./internal/dist -version '$(VERSION)'

$(NODE_MODULES): package-lock.json
	npm ci --ignore-scripts
	@touch $@

$(CURDIR)/.tools/golangci-lint-$(GOLANGCI_VERSION):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)
	mv .tools/golangci-lint $@
