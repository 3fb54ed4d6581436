package claims

// Files.
const (
	extensions words = `js jsx ts tsx mjs cjs mts cts json jsonc jsonl json5 md mdx rst txt adoc go mod sum rs py pyi ipynb rb java
		kt kts scala swift c h cc cpp hpp cxx cs fs php pl lua ex exs erl hs ml clj dart zig nim r jl sh bash zsh fish ps1 bat bats
		sql prisma graphql gql proto html htm css scss sass less vue svelte astro xml svg png jpg jpeg gif webp ico pdf csv tsv xlsx
		docx pptx yaml yml toml ini cfg conf properties lock lockb nix tf tfvars hcl pkl kdl gradle cmake mk plist csproj sln
		gemspec zip gz tgz tar whl jar war apk aab ipa exe dll wasm dmg deb rpm log patch diff snap map tmpl tpl j2 hbs ejs erb tex
		db sqlite pem parquet mp4 mp3 wav ttf woff2 txtar mdc service`
	bareFileNames words = `Dockerfile Containerfile Makefile Justfile justfile Gemfile Rakefile Procfile Brewfile Vagrantfile
		Jenkinsfile Caddyfile Pipfile LICENSE LICENCE CODEOWNERS NOTICE`
	dataFiles    words = ".csv .tsv .json .jsonl .yml .yaml .toml .xml .txt .log .env .db"
	shortNames   words = "readme changelog"
	dotFiles     words = "env gitattributes gitmodules gitkeep editorconfig htaccess nojekyll mailmap tool-versions gitconfig"
	productNames words = `node.js next.js vue.js nuxt.js react.js three.js d3.js chart.js express.js nest.js ember.js alpine.js
		p5.js llama.cpp`
	memberNames   words = "console.log res.json response.json req.json array.map math.log"
	wordPairs     words = "and/or n/a i/o ci/cd w/ w/o"
	systemFolders words = "tmp usr var etc opt home users root bin dev private mnt srv proc workspace"
	commands      words = `cat ls rm cp mv cd git node python python3 bash sh go npm npx pnpm yarn bun deno cargo make uv ruby
		source import from touch open vim code curl get post put delete see run use add update`

	fileNouns words = `file files script module component helper page doc document config directory folder migration workflow test
		template`
	codeNouns words = `function functions helper method constant class type interface field export variable struct enum hook
		component script flag option dependency key setting target command prop parameter`
	writings words = `report plan doc docs document notes findings summary spec results file guide analysis checklist output
		write-up writeup draft script research design handover handoff note log transcript instructions`
	fileNotes    words = "new created added deleted removed updated modified"
	fileStates   words = "unused obsolete stale outdated dead redundant missing empty date unreferenced"
	describing   words = "covers documents describes explains mentions lists imports"
	deliverables words = "deliverable deliverables artifact artifacts"
	otherPlaces  words = "only other server image container remote upstream"
	existing     words = "exists exist present in-place non-empty"
	holding      words = "contains has includes exports defines holds"
	replacing    words = "replaced converted migrated split copied switched swapped ported"
	placing      words = "moved wired applied extracted made put ported factored"
	mending      words = "fixed addressed corrected resolved solved"
	defects      words = "bug bugs race risk risks issue issues problem problems error errors typo cause"
	mentions     words = "reference references link links mention mentions pointer import imports"
	scratch      words = "throwaway temporary temp scratch temporarily"
	untouched    words = "unchanged untouched unmodified unaffected already left kept skipped"
	outputs      words = "dist build out target bin"
	wholeTree    words = "repo repository project disk root codebase tree folder directory"
)

// Git and GitHub.
const (
	trunks      words = "main master develop trunk"
	remoteNames words = "origin upstream"
	remotes           = remoteNames + " remote github gitlab branch pr fork repo repository git"
	gitWork     words = `change changes fix fixes work everything commit commits branch branches code edits update updates patch
		feature refactor tag tags hotfix`
	ownWork         words = "change changes fix fixes work edits patch"
	lying           words = "is are lives sits"
	making          words = "made cut started initialized initialised"
	branchPrefixes  words = "feat feature fix bugfix hotfix chore refactor wip"
	sending         words = "landed sent synced shipped uploaded saved reached"
	records         words = "row rows record records order orders item items value data message messages event events write writes state"
	workWords             = gitWork + " file files docs tests version release site app worktree plan cleanup"
	onGitHubToo     words = "pr issue release releases comment review docs"
	cleanTree       words = "all-committed clean worktree tree left remain shows i as"
	transactions    words = "transaction transactions offset offsets"
	pushedElsewhere words = `back onto down through into forward image images docker registry ecr ghcr queue stack array
		notification notifications npm pypi schema`
	otherIDs words = `checkpoint request id session trace digest hash checksum container image task run colour color tree blob
		key token`
	prNouns        words = "pr prs pr's"
	repoNouns      words = "repo repository fork"
	closingWords   words = "closes fixes resolves addresses supersedes"
	githubSections words = "orgs users settings apps marketplace sponsors features"
	releaseParts   words = "notes branch pr workflow script commit tag prep build candidate job"
)

// Packages and the web.
const (
	packageNouns    words = "version package release crate module tag new patch minor major github"
	otherRegistries words = "testpypi docker rubygems maven nuget homebrew jsr verdaccio local locally"
	listing         words = "has serves shows lists carries"
	distTags        words = "latest next beta alpha canary rc"

	answering     words = "returns returning responds gives answers serves"
	responding    words = "responds loads works renders answers"
	settings      words = "endpoint base default webhook setting value callback dashboard logs"
	wanted        words = "now correctly expected intended removed gone retired"
	showing       words = "shows showing displays reads says contains includes serves has reports confirms"
	sites         words = "preview production staging live deployment prod"
	pages         words = "url link site page app website"
	pageParts     words = "heading headline title text banner message showing reading saying"
	references    words = "documentation docs details information info reference source background"
	units         words = "items rows results products bytes ms records"
	placeholders        = "/your- .your- yourdomain /: xxx" // parts of addresses
	otherMachines words = "ssh box vm pod remote"
	briefly       words = "briefly temporarily"
	undoing       words = "rejected refused rolled reverted"
	stopping      words = "stopped killed shut terminated"
)

// Tests, builds, linters and CI.
const (
	testNouns words = "test tests suite suites specs e2e doctests"
	testTools words = `pytest jest vitest mocha rspec phpunit playwright cypress unittest nextest ctest tox bats shellspec
		pest xctest gtest googletest catch2 scalatest junit xunit nunit mstest testng minitest exunit jasmine karma ava ginkgo
		gotestsum paratest nox behave cucumber kotest`
	taskRunners words = "make just task mise npm pnpm yarn bun mvn gradle ./gradlew ./mvnw"
	buildNouns  words = "build builds compilation compile"
	buildTools  words = "compiler xcodebuild msbuild webpack gcc g++ clang javac rustc swiftc cmake"
	buildables  words = `it everything project code app site crate package module workspace commit branch image docs library solution
		binary bundle firmware frontend backend server service extension plugin target repo cli api tool program`
	platforms words = "linux macos mac windows ios android arm arm64 x86 stable nightly my both all wasm release production"
	// calm words praise a linter or a build. Said of tests, they may be a reviewer's opinion.
	calm        words = "quiet silent satisfied content fine good working fixed healthy empty"
	buildVerbs  words = "builds compiles compile compiled built rebuilt type-checks typechecks compiling recompiled"
	lintNouns   words = "lint lints linter linters linting"
	typeNouns   words = "typecheck typechecks typechecking type-check type-checks type-checking typescript types type-errors"
	formatNouns words = "format formatting formatter fmt"
	lintTools   words = `biome ruff flake8 mypy pyright tsc clippy vet staticcheck rubocop shellcheck prettier gofmt rustfmt
		phpstan psalm phpcs pint credo dialyzer detekt checkstyle spotbugs pmd isort basedpyright pyrefly pyflakes pycodestyle
		bandit svelte-check vue-tsc tsgo clang-tidy clang-format cppcheck standardrb gofumpt goimports revive knip sorbet scalafmt`
	ciNouns      words = "ci ci/cd"
	pipelines    words = "pipeline workflow workflows actions github"
	ciImitations words = "lint suite gate script command commands task"
	checkNouns   words = "checks check verification validation validated verified testing gates"

	finishing       = doneWords + " completes finishes runs"
	runUnits  words = "packages cases examples assertions scenarios total"
	tallied   words = "examples assertions runs run tests specs passing"
	runParts  words = `suite suites run runs check checks case cases file files step results result status output packages
		project projects target targets strict front side analysis end`
	numberWords   words = "one two three four five six seven eight nine ten eleven twelve"
	plainRunWords       = numberWords + ` project total local whole automated final same code current ok zero run background
		given tip more strict workspace crate repo repository codebase solution it single npm pnpm yarn cargo level passing`
	wholes words = "all full entire whole every complete"
	parts  words = `new existing other remaining added relevant related affected targeted focused updated original those
		these its both most some rest failing`
	faults words = `errors error failures issues problems violations findings warnings type-errors offenses offences
		complaints regressions diagnostics lints`
	failures       words = "fail fails failed failing failure failures broken red flaky errors error type-errors"
	standingFaults words = "pre-existing preexisting still remain remains remaining unrelated known except"
)
