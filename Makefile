# Programs that the targets install for themselves go here.
TOOLS ?= $(CURDIR)/.tools
export TOOLS

GOLANGCI_LINT := $(TOOLS)/golangci-lint-v2.15.0/golangci-lint
ACTIONLINT    := $(TOOLS)/actionlint-v1.7.12/actionlint
GOVULNCHECK   := $(TOOLS)/govulncheck-v1.10.0/govulncheck

FUZZTIME ?= 10m

.PHONY: build test vet lint vulncheck e2e fuzz bench dist

# The tag leaves out the CLI library's man page writer, which slows every start.
build:
	CGO_ENABLED=0 go build -tags urfave_cli_no_docs -o bin/ ./cmd/verify

test:
	go test ./...

vet:
	for os in linux darwin windows; do GOOS=$$os go vet -tags e2e,bench ./... || exit; done

lint: $(GOLANGCI_LINT) $(ACTIONLINT) vulncheck
	$(GOLANGCI_LINT) run ./...
	$(ACTIONLINT)

vulncheck: $(GOVULNCHECK)
	@found=$$($(GOVULNCHECK) ./... 2>&1) || case $$found in \
	  *"fetching vulnerabilities"*) found="govulncheck skipped: its database can't be reached" ;; \
	  *) echo "$$found"; exit 1 ;; \
	esac; echo "$$found"

# Real agent clients, PostgreSQL, Verdaccio, Chromium and GoReleaser. Linux, as root.
e2e:
	mkdir -p $(TOOLS)
	for script in .ci/install.d/*.sh; do bash $$script || exit; done
	VERIFY_E2E_TOOLS=$(TOOLS) go test -tags e2e -run E2E -count 1 -p 1 -timeout 40m ./...

fuzz:
	for package in $$(go list ./...); do for target in $$(go test -list '^Fuzz' $$package | grep ^Fuzz); do \
	  go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) $$package || exit; \
	done; done

bench: build
	go test -tags bench -run '^$$' -bench . -benchtime 1x -timeout 40m ./cmd/verify

dist:
	PATH="$(TOOLS)/goreleaser/bin:$$PATH" goreleaser release --snapshot --clean

$(GOLANGCI_LINT): PACKAGE := github.com/golangci/golangci-lint/v2/cmd/golangci-lint
$(ACTIONLINT): PACKAGE := github.com/rhysd/actionlint/cmd/actionlint
$(GOVULNCHECK): PACKAGE := golang.org/x/vuln/cmd/govulncheck
$(GOLANGCI_LINT) $(ACTIONLINT) $(GOVULNCHECK):
	GOBIN=$(@D) go install $(PACKAGE)@$(lastword $(subst -, ,$(@D)))
