package runs

// tools lists what is known of each tool. Where several fit a command, or several with one job fit a line, the first wins.
var tools = []tool{
	// JavaScript and TypeScript
	{
		name: "pest", does: tests, lang: php, calls: "pest|artisan test", // before Jest, whose tally is like it
		tally: []string{"Tests: %d *(%d assertion*"}, bad: []string{`FAIL* Tests\*`},
	},
	{
		name: "jest", does: tests, lang: js, calls: "jest|react-scripts test",
		tally: []string{"Tests: *%d total"},
		bad:   []string{"Test Suites: %d failed*", "FAIL *.test.*", "FAIL *.spec.*", "● Test suite failed to run", "● * › *"},
		none:  []string{"No tests found*"},
	},
	{
		name: "vitest", does: tests, lang: js,
		tally: []string{"Tests %d *(%d)"},
		good:  []string{"Test Files %d passed*"},
		bad:   []string{"Test Files %d failed*", "Errors %d error*", "FAIL *.test.*", "FAIL *.spec.*"},
		none:  []string{"No test files found*"},
	},
	{name: "mocha", does: tests, lang: js, calls: "mocha|hardhat test", tally: []string{"%d passing*", "%d failing", "%d pending"}},
	{
		name: "node:test", does: tests, lang: js, calls: "node --test|tsx --test",
		tally: []string{"ℹ pass %d", "ℹ fail %d", "ℹ skipped %d", "ℹ cancelled %d", "# pass %d", "# fail %d", "# skipped %d", "# cancelled %d"},
	},
	{name: "bun test", does: tests, lang: js, tally: []string{"%d pass", "%d fail", "%d skip"}, bad: []string{"(fail) *"}},
	{name: "deno test", does: tests, also: types, lang: js, tally: []string{"ok | %d passed*", "FAILED | %d passed*"}},
	{name: "playwright", does: tests, lang: js, calls: "playwright test", tally: []string{"%d passed (*)", "%d failed", "%d skipped"}},
	{name: "cypress", does: tests, lang: js, calls: "cypress run", good: []string{"✔ All specs passed!*"}, bad: []string{"✖ %d of %d failed*"}},
	{name: "ava", does: tests, lang: js, tally: []string{"%d test passed", "%d tests passed", "%d test failed", "%d tests failed"}},
	{name: "jasmine", does: tests, lang: js, tally: []string{"%d spec*, %d failure*"}},
	{name: "karma", does: tests, lang: js, calls: "karma start|ng test", tally: []string{"TOTAL: %d SUCCESS", "TOTAL: %d FAILED, %d SUCCESS"}},
	{
		name: "tsc", does: compiles, also: build, lang: js, calls: "tsc|vue-tsc|tsgo", quiet: true,
		good: []string{"*Found 0 errors. Watching*"},
		bad:  []string{"*error TS%d: *", "Found %d errors in %d files.", "Found %d error* in *:%d"},
	},
	{name: "svelte-check", does: types, lang: js, tally: []string{"svelte-check found %d error*"}},
	{
		name: "eslint", does: lint, lang: js, calls: "eslint|next lint|ng lint|xo|standard", quiet: true,
		tally: []string{"✖ %d problem* (%d error*"},
		good:  []string{"✔ No ESLint warnings or errors", "All files pass linting."},
		bad:   []string{"%d:%d error *", "ESLint found too many warnings*", "Oops! Something went wrong! :("},
	},
	{name: "oxlint", does: lint, lang: js, tally: []string{"Found %d warning* and %d error*"}},
	{
		name: "biome", does: lint | format, lang: js, calls: "biome check|biome lint|biome ci",
		good: []string{"Checked %d file* in *. No fixes *", "Checked %d file* in *. Fixed %d file*"},
		bad:  []string{"Found %d error.", "Found %d errors.", "*Some errors were emitted while *"},
	},
	{
		name: "prettier", does: format, lang: js,
		good: []string{"All matched files use Prettier code style!"}, bad: []string{"[warn] Code style issues found*"},
	},
	{name: "node --check", does: build, lang: js, quiet: true},
	{name: "deno check", does: types, also: build, lang: js},
	{name: "deno lint", does: lint, lang: js},
	{name: "stylelint", does: lint, lang: css, quiet: true},
	{name: "vite", does: build, lang: js | css, calls: "vite build", good: []string{"✓ built in *"}, bad: []string{"error during build:*", "*Build failed in *"}},
	{
		name: "next", does: build, also: types, lang: js | css, calls: "next build",
		good: []string{"*(Static) *prerendered as static*", "*(Dynamic) *server-rendered on demand", "✓ Generating static pages *"},
		bad:  []string{"Failed to compile.", "> Build error occurred", "> Build failed because of *"},
	},
	{name: "webpack", does: build, lang: js | css, good: []string{"webpack * compiled successfully*", "webpack * compiled with %d warning*"}, bad: []string{"webpack * compiled with %d error*"}},
	{name: "tsup", does: build, lang: js, calls: "tsup|tsdown", good: []string{"*Build success in %d*", "*Build complete in %d*"}, bad: []string{"DTS Build error"}},
	{name: "esbuild", does: build, lang: js, calls: "esbuild|rollup|bun build|ng build|astro build|nuxt build|nest build|parcel build", bad: []string{"✘ [ERROR] *"}},

	// Go
	{
		name: "go test", does: tests, also: compiles, lang: golang, calls: "go test|gotestsum|ginkgo", piecemeal: true,
		none:  []string{"ok * [no tests to run]", "? * [no test files]", "testing: warning: no tests to run"},
		tally: []string{"DONE %d test* in *"},
		good:  []string{"ok * %ds", "ok * (cached)*", "ok * %ds coverage: *", `{*"Action":"pass"*`},
		bad:   []string{"--- FAIL: *", "FAIL * %ds", "FAIL * [build failed]", "FAIL * [setup failed]", "FAIL", `{*"Action":"fail"*`},
		each:  []string{"--- PASS: *"},
	},
	{name: "go build", does: compiles, lang: golang, calls: "go build|go install", quiet: true, foreign: []string{"*_test.go:*"}, bad: []string{"*.go:%d:%d: *"}},
	{name: "go vet", does: lint, also: compiles, lang: golang, quiet: true, bad: []string{"*.go:%d:%d: *"}},
	{name: "golangci-lint", does: lint, also: compiles, lang: golang, calls: "golangci-lint run", quiet: true, tally: []string{"%d issues.", "%d issues:"}, bad: []string{"*.go:%d:%d: *"}},
	{name: "staticcheck", does: lint, lang: golang, calls: "staticcheck|revive", quiet: true, bad: []string{"*.go:%d:%d: *"}},
	{name: "gofmt", does: format, lang: golang, calls: "gofmt -w|gofumpt -w|goimports -w|go fmt", quiet: true},
	{name: "gofmt", does: format, lang: golang, calls: "gofmt|gofumpt|goimports", quiet: true, lists: true, foreign: []string{"* *"}, bad: []string{"*.go"}},

	// Python
	{
		name: "pytest", does: tests, lang: python, calls: "pytest|py.test",
		tally: []string{"%d passed* in %d*", "%d failed* in %d*", "%d error* in %d*", "%d skipped* in %d*"},
		bad:   []string{"FAILED *.py::*", "ERROR *.py::*", "*.F* [*%d%]", "*.E* [*%d%]", "F* [*%d%]", "*.py F* [*%d%]", "!* Interrupted: *", "!* KeyboardInterrupt !*"},
		good:  []string{"*. [100%]"},
		none:  []string{"no tests ran*", "%d deselected* in %d*"},
	},
	{
		name: "unittest", does: tests, lang: python, calls: "unittest|manage.py test|django-admin test",
		tally: []string{"Ran %d test* in %ds"}, bad: []string{"FAILED (failures=*", "FAILED (errors=*"},
	},
	{name: "mypy", does: types, lang: python, good: []string{"Success: no issues found*"}, bad: []string{"Found %d error* in %d file* (*"}},
	{name: "pyright", does: types, lang: python, calls: "pyright|basedpyright", tally: []string{"%d error*, %d warning*, %d information*", "%d error*, %d warning*, %d note*"}},
	{name: "ty", does: types, lang: python, calls: "ty check|pyrefly check"},
	{
		name: "black", does: format, lang: python, calls: "black|ruff format|isort",
		good: []string{"%d file* already formatted", "%d file* left unchanged*"}, bad: []string{"%d file* would be reformatted*"},
	},
	{
		name: "ruff", does: lint, lang: python,
		good: []string{"All checks passed!", "Found %d error* (%d fixed, 0 remaining)."},
		bad:  []string{"Found %d error.", "Found %d errors.", "Found %d error* (%d fixed, %d remaining)."},
	},
	{name: "flake8", does: lint, lang: python, calls: "flake8|pyflakes|pycodestyle", quiet: true, bad: []string{"*.py:%d:%d: E%d *", "*.py:%d:%d: F%d *"}},
	{name: "pylint", does: lint, lang: python, good: []string{"Your code has been rated at 10.00/10*"}, bad: []string{"*.py:%d:%d: E%d: *"}},
	{name: "py_compile", does: build, lang: python, calls: "py_compile|compileall", quiet: true},
	{name: "python build", does: build, lang: python, calls: "uv build|poetry build|hatch build", good: []string{"Successfully built *.whl"}},

	// Rust
	{
		name: "cargo test", does: tests, also: compiles, lang: rust, calls: "cargo test|cargo t|cargo llvm-cov", piecemeal: true,
		tally: []string{"test result: *%d passed; %d failed*"},
		bad:   []string{"test * ... FAILED", "error: test failed*", "error: could not compile *", "error[E%d]: *"},
	},
	{name: "nextest", does: tests, also: compiles, lang: rust, calls: "cargo nextest", tally: []string{"Summary [*] * run: %d passed*"}},
	{name: "cargo build", does: compiles, lang: rust, calls: "cargo build|cargo check|cargo b|rustc", good: cargoFinished, bad: cargoFailed},
	{name: "cargo clippy", does: lint, also: compiles, lang: rust, good: cargoFinished, bad: cargoFailed},
	{name: "rustfmt", does: format, lang: rust, calls: "cargo fmt|rustfmt", quiet: true, bad: []string{"Diff in *.rs*"}},

	// The JVM and .NET. Maven and Gradle are task runners.
	{
		name: "junit", does: tests, also: compiles, lang: jvm,
		tally: []string{"*Tests run: %d, Failures: %d, Errors: %d, Skipped: %d", "*Tests run: %d, *, Flakes: %d", "%d test* completed, %d failed*"},
		bad:   []string{"*Tests run: %d, *<<< FAILURE!*", "> Task *est FAILED", "*Test > * FAILED", "*There are test failures*", "*There were failing tests*"},
		none:  []string{"[INFO] Tests are skipped.", "[INFO] No tests to run.", "> Task *:test NO-SOURCE", "> Task *:test SKIPPED"},
	},
	{name: "sbt test", does: tests, also: compiles, lang: jvm, tally: []string{"[info] Tests: succeeded %d, failed %d*", "[*] *: Total %d, Failed %d, Errors %d, Passed %d*"}},
	{name: "maven", does: compiles, lang: jvm, final: true, good: []string{"[INFO] BUILD SUCCESS"}, bad: []string{"[*] BUILD FAILURE", "[ERROR] COMPILATION ERROR*"}},
	{name: "gradle", does: compiles, lang: jvm, final: true, good: []string{"BUILD SUCCESSFUL*"}, bad: []string{"BUILD FAILED*"}},
	{name: "javac", does: compiles, lang: jvm, calls: "javac|kotlinc|scalac", quiet: true, bad: []string{"*.java:%d: error: *"}},
	{name: "ktlint", does: lint, lang: jvm, calls: "ktlint|detekt|checkstyle", quiet: true},
	{
		name: "dotnet test", does: tests, also: compiles, lang: dotnet, piecemeal: true,
		tally: []string{"Passed! - Failed: %d,*", "Failed! - Failed: %d,*", "Test summary: total: %d*"},
		good:  []string{"Test Run Successful.", "Test run summary: Passed!*"},
		bad:   []string{"Test Run Failed.", "Failed *.* [*%d ms]", "Test run summary: Failed!*"},
		none:  []string{"No test matches the given testcase filter*", "No test is available in *"},
	},
	{
		name: "dotnet build", does: compiles, lang: dotnet, calls: "dotnet build|dotnet publish|msbuild",
		good: []string{"Build succeeded*"}, bad: []string{"Build FAILED.", "Build failed with %d error*", "*: error CS%d: *"}, tally: []string{"%d Error(s)"},
	},
	{name: "dotnet format", does: format, also: lint, lang: dotnet, quiet: true},

	// Ruby, PHP, Elixir
	{name: "rspec", does: tests, lang: ruby, tally: []string{"%d example*, %d failure*"}, bad: []string{"rspec ./*:%d # *"}},
	{name: "minitest", does: tests, lang: ruby, calls: "rails test|rake test", tally: []string{"%d runs, %d assertions, %d failures*", "%d tests, %d assertions, %d failures*"}, bad: []string{"*rails test *.rb:%d"}},
	{name: "rubocop", does: lint | format, lang: ruby, calls: "rubocop|standardrb", tally: []string{"%d file* inspected, * offense* detected*"}},
	{name: "phpunit", does: tests, lang: php, calls: "phpunit|paratest", tally: []string{"OK (%d test*", "Tests: %d, Assertions: %d*"}, none: []string{"No tests executed!"}},
	{name: "phpstan", does: lint | types, lang: php, calls: "phpstan|psalm", good: []string{"[OK] No errors", "No errors found!"}, bad: []string{"[ERROR] Found %d error*"}},
	{name: "phpcs", does: lint | format, lang: php, calls: "phpcs|pint|php-cs-fixer|php -l", bad: []string{"FOUND %d ERROR*"}},
	{
		name: "mix test", does: tests, also: compiles, lang: elixir, piecemeal: true,
		tally: []string{"%d test*, %d failure*", "%d doctest*, %d failure*", "%d propert*, %d failure*"},
		bad:   []string{"The --only option was given * no test was executed"},
	},
	{name: "mix compile", does: compiles, lang: elixir, bad: []string{"== Compilation error in file *"}},
	{name: "credo", does: lint, lang: elixir, calls: "mix credo", good: []string{"%d mods/funs, found no issues."}},
	{name: "dialyzer", does: types, lang: elixir, calls: "mix dialyzer"},
	{name: "mix format", does: format, lang: elixir, quiet: true},

	// Swift and Dart
	{
		name: "swift test", does: tests, also: compiles, lang: swift, calls: "swift test|xcodebuild test|xcodebuild test-without-building",
		tally: []string{"Executed %d test*, with *%d failure*", "*Test run with %d test* passed after *"},
		good:  []string{"*TEST SUCCEEDED *", "*Test Succeeded"}, bad: []string{"*TEST FAILED *", "Test Case * failed (*", "*Test run with %d test* failed after *"},
	},
	{
		name: "swift build", does: compiles, lang: swift, calls: "swift build|xcodebuild|swiftc",
		good: []string{"Build complete!*", "*BUILD SUCCEEDED *", "*Build Succeeded"}, foreign: []string{"BUILD FAILED*"}, bad: []string{"*BUILD FAILED *", "*.swift:%d:%d: error: *"},
	},
	{name: "swiftlint", does: lint, lang: swift, good: []string{"Done linting! Found %d violation*, 0 serious*"}, bad: []string{"Done linting! Found %d violation*, %d serious*"}},
	{name: "flutter test", does: tests, also: compiles, lang: dart, calls: "flutter test|dart test", tally: []string{"%d:%d +%d*: All tests passed!"}, bad: []string{"%d:%d +%d*: Some tests failed.", "%d:%d +%d *[E]"}},
	{name: "dart analyze", does: lint | types, also: build, lang: dart, calls: "flutter analyze|dart analyze", good: []string{"No issues found!*"}, bad: []string{"error • *", "error - *.dart:*"}},
	{name: "flutter build", does: compiles, lang: dart, calls: "flutter build|dart compile", good: []string{"✓ Built *"}},

	// C and C++
	{name: "ctest", does: tests, lang: clang, tally: []string{"%d* tests passed*out of %d"}, none: []string{"No tests were found!!!"}},
	{name: "googletest", does: tests, lang: clang, tally: []string{"[ PASSED ] %d test*", "[ FAILED ] %d test*"}},
	{name: "catch2", does: tests, lang: clang, good: []string{"All tests passed (%d assertion*"}, bad: []string{"test cases: %d |*%d failed"}},
	{
		name: "gcc", does: compiles, lang: clang, calls: "gcc|g++|cc|c++|clang|clang++", quiet: true,
		bad: []string{"*.c*:%d:%d: error: *", "*.h*:%d:%d: error: *", "*:%d:%d: fatal error: *", "collect2: error: *"},
	},
	{name: "cmake", does: compiles, lang: clang, calls: "cmake --build|meson compile", good: []string{"[100%] Built target *"}, bad: []string{"ninja: build stopped: *"}},
	{name: "clang-tidy", does: lint, lang: clang, calls: "clang-tidy|cppcheck"},

	// Others
	{name: "bats", does: tests, lang: bash, bad: []string{"not ok %d *"}, each: []string{"ok %d *"}},
	{name: "shellcheck", does: lint, lang: bash, quiet: true},
	{name: "prove", does: tests, lang: other, good: []string{"Result: PASS"}, bad: []string{"Result: FAIL"}},
	{name: "bazel test", does: tests, also: compiles, calls: "bazel test|bazelisk test", good: []string{"Executed %d out of %d test*: %d test* pass.", "Executed %d out of %d test*: %d test* passes."}, bad: []string{"Executed %d out of %d test* fail*"}},
	{
		name: "docker", does: build, lang: image, calls: "docker build|docker-compose build|podman build",
		good: []string{"#%d naming to *", "#%d writing image *", "=> => naming to *", "Successfully tagged *"},
		bad:  []string{"ERROR: failed to solve*", "ERROR: failed to build*", "failed to solve: *"},
	},
	{name: "terraform", does: lint, lang: other, calls: "terraform validate|tofu validate|tflint", good: []string{"Success! The configuration is valid*"}},
	{name: "script", does: tests, tally: []string{"%d passed, %d failed", "*: %d passed, %d failed"}},
	{name: "test task", does: tests, bad: []string{"Failed: *#test*", "py%d*: FAIL code %d*"}}, // turbo's and tox's
	{name: "test hook", does: tests, good: []string{"✔️ *test* (%d seconds)"}},                 // this and the next two: lefthook's and lint-staged's
	{name: "type hook", does: types, good: []string{"✔️ *type* (%d seconds)", "[COMPLETED] tsc*"}},
	{name: "lint hook", does: lint, good: []string{"✔️ *lint* (%d seconds)", "[COMPLETED] eslint*"}},
	{name: "any task", final: true, good: []string{"congratulations :)*", "NX Successfully ran target*"}},
	{name: "actionlint", does: lint, lang: other, calls: "actionlint|yamllint|hadolint|markdownlint|markdownlint-cli2", quiet: true},
}

var (
	cargoFinished = []string{"Finished * target(s) in *"}
	cargoFailed   = []string{"error: could not compile *", "error[E%d]: *"}
)
