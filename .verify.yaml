# What done means here. A change to this file counts only after `verify trust`.
checks:
  test:
    run: make test
    proves: tests
    env: {VERIFY_INSIDE: ""} # the tests run the hook, which does nothing inside a check
  lint:
    # A clean checkout has no .tools, so the linters are kept where they last.
    run: make lint TOOLS="$HOME/.cache/verify-tools"
    proves: lint
    when: ["**/*.go", go.mod, .github]
    timeout: 15m
  build:
    run: go build ./...
    proves: build
    when: ["**/*.go", go.mod]
    at: [stop, commit, gate]
    timeout: 3m
protect: [Makefile, .golangci.yml, .ci]
