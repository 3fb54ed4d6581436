version: 2
project_name: verify
builds:
  - main: ./cmd/verify
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    tags: [urfave_cli_no_docs]
    ldflags: ["-s -w -X verify/cmd/internal/cli.version={{ .Version }}"]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
archives:
  - files: [README.md, CHANGELOG.md, docs]
    format_overrides:
      - {goos: windows, formats: [zip]}
