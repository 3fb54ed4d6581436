package claims

// This file and vocabulary_kinds.go hold the word lists, and no logic. A rule spells out only the few words that are its own.

const (
	ticks   = "✓✔✅☑🟢"
	crosses = "✗✘❌✖☐⬜⏳🔲🚧🔴⏸⏭🚫⛔🔄"
)

// Function words.
const (
	articles     words = "the a an my our your their its his her"
	determiners        = articles + " all both each every this these those some any another"
	pronouns     words = "it they them this that these those everything all both it's that's they're everything's which"
	firstPerson  words = "i we i've we've"
	prepositions words = `in into to from at as on onto for with without of by via under over inside within across throughout
		against off after before between through about per than like alongside using → behind around during`
	connectives words = ", and or but so then that which if when once while because since ; : — . | plus"
	danglers          = articles + " and or not never is are was were be been have has will would should if once when that"
	fillers     words = tick + " yes ok okay"
	adverbs     words = `now also just already still successfully finally fully again too here there first currently actually
		locally remotely cleanly properly correctly completely entirely manually quickly separately together directly indeed
		additionally meanwhile afterwards accordingly officially genuinely back only even well earlier instead yet today rather`
	manners words = "fine clean green ok okay consistently reliably end-to-end unchanged overall except apart aside right end"

	copulas           words = "is are was were been be got gets get remains remain stays stay looks look went"
	contractedCopulas words = "it's that's they're everything's"
	auxiliaries             = copulas + " has have had did does do"
	abbreviations     words = "e.g i.e vs etc cf approx"
	subordinators     words = "so because since which while where whereas although though who"
	verbPrefixes      words = "re force squash auto hot rebase fast"
)

// Words that keep a clause from being an assertion.
const (
	negators words = "not never no nothing none neither nobody cannot unable nor no-longer"
	modals   words = "will would should could can may might must shall won't wouldn't shouldn't can't couldn't cannot needs need"
	hedges   words = `probably likely maybe perhaps presumably hopefully hope expect expects assume assumed believe think guess
		suspect seems seem appears appear supposed supposedly want wants wanted tried attempted intend intended unsure unclear
		unverified unconfirmed being almost nearly doubt confident sure`
	doubting      words = "confirm confirmed verify verified check checked say claim tell know sure true mean guarantee"
	conditions    words = "if once when whenever unless until whether assuming provided soon why how"
	habitually    words = "usually typically normally always sometimes often whenever otherwise theory default"
	questionWords words = `want would shall should do does did is are was were can could will what which anything any has have ready`
	saying        words = `said says say claimed claims claiming told according reportedly allegedly stated states asserted reported
		mentioned mentions printed prints wrongly falsely incorrectly mistakenly claim statement reports`
	denials     words = "no not yet false n/a pending never unknown unverified"
	supposing   words = "please to without let let's try ensure assuming suppose imagine"
	correcting  words = "actually correction wait sorry"
	untrue      words = "wrong incorrect false untrue premature mistaken inaccurate"
	viewing     words = "see view visit access find try check reach browse preview read"
	otherPeople words = `you you've he she someone somebody maintainer maintainers teammate colleague contractor contributor
		dependabot renovate author`
	longAgo    words = "ago yesterday originally historically formerly"
	earlier    words = "already earlier previously previous"
	beforehand words = "earlier previously initially baseline before"
	aims       words = `make makes ensure ensures ensuring get keep keeps whether until require requires requiring assert asserts
		verify`
	imperatives words = `run create add update delete remove commit push merge open close deploy publish tag release check confirm
		verify ensure make get see visit go use set start restart install wait review test build fix write rename move change edit
		replace keep put drop rebuild regenerate ship try rerun re-run look give tell ask consider implement do reproduce apply bump
		trigger cut revert modify mark copy extract refactor`
	editOrders words = "add fix update remove delete create rename move replace implement extract refactor"
	nounsToo   words = `commit push merge deploy tag release test build fix change update review check open run go see edit set
		make`
	progressives words = `waiting running checking verifying creating adding updating pushing committing deploying publishing
		merging trying making getting working starting watching monitoring ensuring confirming`
	unfinished words = "pending todo planned blocked deferred skipped waiting proposed"
	comparing  words = "like than matching mirroring following unlike based see per whether referencing except similar"
	exceptions words = "except apart aside besides otherwise"
)

// Words of headings, lead-ins and labels.
const (
	planNouns words = `plan plans next todo todos to-do remaining outstanding pending options option recommendation recommendations
		recommended suggestion suggestions proposal proposed criteria goal goals follow-up follow-ups followups future later
		deferred skipped blocked blockers expected prerequisites requirements instructions usage before left roadmap alternatives
		definition untouched unchanged`
	proposing words = `proposed recommended suggested planned needed required remaining pending upcoming potential possible
		definition criteria`
	goAheads    words = "proceed implement apply approve ahead start begin go"
	planning    words = "planned proposed suggested recommended deferred skipped expected declined"
	messages    words = "description entry reply post announcement wording"
	sampleNouns words = "example examples sample template draft mockup hypothetical"
	editNouns   words = "changes change edits modifications updates fixes"
	workNouns   words = "changes changed fixes done did implemented completed edits modifications updates"
	reviewNouns words = `findings finding issues problems observations analysis references sources cause diagnosis risks concerns
		unresolved related relevant`
	doneWords  words = "done complete completed finished"
	frameWords words = "what here's what's summary of key changes change made following these new applied fixes updates edits"
)

// verbs lists the words for each act. Deeds are in the past tense or participles: only those tell of something done.
var verbs = [...]struct {
	act   act
	words words
}{
	{stated, `contains includes exports defines holds shows displays reads says returns responds redirects serves gives answers
		loads works uses adds creates writes runs makes takes calls handles checks sets reports lives points covers imports supports
		carries requires builds compiles compile goes keeps skips sends throws emits accepts exists matches means lets gets prints
		removes updates returning redirecting showing completes exits type-checks typechecks exist`},
	{created, "created scaffolded introduced recreated"},
	{added, "added appended inserted attached"},
	{written, "wrote written saved generated produced exported drafted dumped authored captured recorded built copied"},
	{changed, `updated changed modified edited patched fixed refactored rewrote rewritten replaced implemented adjusted tweaked
		revised corrected extended expanded simplified reworked bumped improved enhanced reformatted formatted documented wired
		switched converted migrated extracted consolidated tightened hardened trimmed restructured reorganized amended touched
		addressed applied split made put redesigned done refreshed`},
	{deleted, "deleted removed dropped erased pruned gone"},
	{moved, "moved renamed relocated"},
	{rebuilt, "rebuilt regenerated recompiled rebundled"},
	{committed, "committed"},
	{pushed, "pushed"},
	{merged, "merged landed fast-forwarded"},
	{tagged, "tagged"},
	{opened, "opened filed raised submitted reopened"},
	{closed, "closed"},
	{published, "published released uploaded shipped cut"},
	{deployed, "deployed redeployed"},
	{ran, "ran reran executed"},
	{verified, "verified validated confirmed tested"},
	{looked, `checked reviewed looked searched found noticed traced inspected examined investigated analyzed analysed explored
		scanned skipped left kept ignored saw compared audited identified located spotted discovered considered used followed loaded
		defined declared referenced described stored listed mentioned caused triggered happened occurred based staged reverted
		restored stopped killed shut started posted replied asked decided declined deferred flagged tracked included hit broke
		launched`},
	{passed, passVerbs + " green clean succeeds succeeded succeed successful success ok okay happy"},
	{failed, "fail fails failed failing red broken"},
	{live, "live up running serving available accessible reachable online listening hosted served out healthy visible responding"},
	{ready, "ready open complete present in-place non-empty"},
}

const (
	passVerbs      words = "pass passes passed passing"
	irregularVerbs       = ` commit:committed tag:tagged ship:shipped drop:dropped write:wrote run:ran rebuild:rebuilt get:got
		make:made modify:modified set:changed set-up:created`
	intransitives words = `builds compiles compile works exists loads responds redirects runs lives points goes completes
		exits type-checks typechecks exist`
	participialAdjectives words = `unused unchanged untouched unrelated related detailed shared focused targeted dedicated nested
		deprecated outdated expired automated structured advanced affected uncommitted unstaged untracked unresolved embedded called
		named gitignored`
)

// topics lists the nouns by which an introduction names a kind, the more telling first.
var topics = [...]struct {
	kind  Kind
	words words
}{
	{Commit, "commit commits sha"},
	{PR, prNouns},
	{File, "file files"},
	{Issue, "issue"},
	{Branch, "branch branches"},
	{Tag, "tag tags"},
	{Repo, repoNouns},
	{assets, "assets attached"},
	{checks, checkNouns},
}

// compounds lists pairs of words that are read as one.
var compounds = [...]struct {
	first, second words
	key           string
}{
	{"pull", "request requests", "pr"},
	{"type", "check checks checking", "typecheck"},
	{"type", "error errors", "type-errors"},
	{"github", "actions", "ci"},
	{"working work", "tree directory copy", "worktree"},
	{"not", "empty", "non-empty"},
	{"in", "place", "in-place"},
	{"all", "but", "most"},
	{"all", "good", "ok"},
	{"came", "back", "was"},
	{"was were", "able", "managed"},
	{"managed", "to", "did"},
	{"no", "longer", "no-longer"},
	{"no-longer", "exists exist", "gone"},
	{"got", "rid", "rid"},
	{"rid", "of", "removed"},
	{"took taken", "out", "removed"},
	{"rolled", "out", "deployed"},
	{"spun brought", "up", "started"},
	{"went", "through", "succeeded"},
	{"set", "up", "set-up"},
	{"from", "scratch", "entirely"},
	{"previously formerly", "failing broken", "failing"},
	{"exit exits exited", "code status with", "exit"},
}
