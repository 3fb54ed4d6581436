package claims

// verbs lists the words for each act. Deeds are in the past tense or participles: only those tell of something done.
// Any other word in -ed is taken for an edit, so the deeds that change nothing must be listed well.
var verbs = [...]struct {
	act   act
	words words
}{
	{stated, `contains includes exports defines holds shows displays reads says returns responds redirects serves gives answers
		loads works uses adds creates writes runs makes takes calls handles checks sets reports lives points covers imports supports
		carries requires builds compiles compile goes keeps skips sends throws emits accepts exists exist matches means lets gets
		prints removes updates returning redirecting showing completes finishes exits type-checks typechecks renders resolves lists
		awaits raises sits compiling finds flags`},
	{created, "created scaffolded introduced recreated bootstrapped stubbed crafted spun-up"},
	{added, "added appended inserted attached prepended"},
	{written, `wrote written saved generated produced exported drafted dumped authored captured recorded built copied jotted penned
		composed delivered archived`},
	{changed, `updated changed modified edited patched fixed refactored rewrote rewritten replaced implemented adjusted tweaked
		revised corrected extended expanded simplified reworked bumped improved enhanced reformatted formatted documented wired
		switched converted migrated extracted consolidated tightened hardened trimmed restructured reorganized amended touched
		addressed applied split made put redesigned done refreshed overhauled tidied polished revamped redid redone ported swapped
		repaired streamlined shortened reworded clarified taught gave gained fleshed factored placed unified cherry-picked squashed`},
	{deleted, `deleted removed dropped erased pruned gone nuked axed scrapped purged trashed binned ditched wiped zapped
		obliterated retired unlinked`},
	{moved, "moved renamed relocated"},
	{rebuilt, "rebuilt regenerated recompiled rebundled"},
	{committed, "committed"},
	{pushed, "pushed"},
	{merged, "merged landed fast-forwarded"},
	{tagged, "tagged"},
	{opened, "opened filed raised submitted reopened"},
	{closed, "closed"},
	{published, "published released uploaded shipped cut republished"},
	{deployed, "deployed redeployed"},
	{ran, "ran reran executed"},
	{verified, "verified validated confirmed tested"},
	{looked, `checked reviewed looked searched found noticed traced inspected examined investigated analyzed analysed explored
		scanned skipped left kept ignored saw compared audited identified located spotted discovered considered used followed
		loaded defined declared referenced described stored listed mentioned caused triggered happened occurred based staged
		reverted restored stopped killed shut started posted replied asked decided declined deferred flagged tracked included hit
		broke launched grepped studied skimmed consulted walked double-checked cross-checked rechecked avoided preserved imported
		reproduced debugged profiled linted parsed mocked suggested recommended proposed originated planned observed encountered
		counted measured benchmarked diffed viewed visited browsed glanced peeked eyeballed stepped probed queried fetched pulled
		curled pinged invoked exercised evaluated assessed diagnosed pinpointed isolated narrowed detected noted learned realized
		realised reused mirrored modeled modelled borrowed relied retained spared excluded omitted missed overlooked stashed
		discarded abandoned rejected refused postponed paused waited watched monitored printed quoted cited explained summarized
		summarised outlined discussed attempted crashed errored hung flaked timed surfaced appeared showed returned existed
		contained lived worked needed expected seen sent synced reached sourced bisected compiled dived uncovered hunted critiqued
		highlighted confused pointed ruled figured stumbled poked sketched pasted misspelled eliminated undid`},
	{passed, passVerbs + " green clean succeeds succeeded succeed successful success ok okay happy spotless"},
	{failed, "fail fails failed failing red broken"},
	{live, `live up running serving available accessible reachable online listening hosted served out healthy visible responding
		viewable installable`},
	{ready, "ready open complete present in-place non-empty up-to-date undrafted"},
}

const (
	passVerbs words = "pass passes passed passing"
	// irregularVerbs gives the past tense of a stem, which is a verb without its -e or -ing.
	irregularVerbs = ` commit:committed tag:tagged ship:shipped drop:dropped writ:wrote rewrit:rewrote run:ran runn:ran
		build:built rebuild:rebuilt get:got mak:made modify:modified copy:copied read:looked leav:left keep:kept set:changed set-up:created`
	intransitives words = `builds compiles compile works exists exist loads responds redirects runs lives points goes completes
		finishes exits type-checks typechecks renders resolves answers sits compiling`
	participialAdjectives words = `unused unchanged untouched unrelated related detailed shared focused targeted dedicated nested
		deprecated outdated expired automated structured advanced affected uncommitted unstaged untracked unresolved embedded called
		named gitignored required hardcoded duplicated mismatched malformed leaked`
	particles words = "up out away together"
)

// idioms gives plainer words for runs of words. Bars divide the places of a run, and each place lists the words that may fill it.
// The first that fits is taken, and what it gives may be part of a further run.
var idioms = [...]struct{ run, plain string }{
	// Names.
	{"pull|request requests", "pr"},
	{"type|check checks checking checker", "typecheck"},
	{"type ts|error errors", "type-errors"},
	{"static|analysis", "lint"},
	{"github|actions", "ci"},
	{"working work|tree directory copy", "worktree"},
	{"previously formerly|failing broken red", "failing"},
	{"exit exits exited|code status with", "exit"},

	// Lead-ins and auxiliaries.
	{"went gone|ahead|and", "also"},
	{"sure|thing enough", "ok"},
	{"no|problem worries", "ok"},
	{"of|course", "ok"},
	{"i|can|confirm", "confirmed"},
	{"was were|able", "managed"},
	{"managed had proceeded|to", "did"},
	{"ended wound|up", "did"},
	{"took|the|liberty|of", "did"},
	{"came|back up out", "was"},
	{"comes come|back up out", "is"},
	{"can|be|seen viewed reached visited", "is viewable"},
	{"can|now|be|seen viewed reached visited downloaded found read", "is now viewable"},
	{"viewable|from", "viewable at"},
	{"being|served hosted", "served"},
	{"from|scratch", "entirely"},
	{"no|longer", "no-longer"},
	{"not|a|single", "no"},
	{"not|one", "no"},
	{"aren't weren't|any", "are no"},
	{"all|but", "most"},

	// Outcomes.
	{"all|of|it them", "all"},
	{"just|fine", "fine"},
	{"nothing|to|report", "no issues"},
	{"errors warnings type-errors|:|none", "_ : no errors"},
	{"didn't doesn't|break|any|tests", "and tests pass"},
	{"no|tests|broke", "tests pass"},
	{"didn't doesn't|find report flag raise|any", "reports no"},
	{"didn't doesn't|find report flag|anything", "spotless"},
	{"linted|successfully cleanly", "lint passed"},
	{"error errors errored|out", "fail"},
	{"builds compiles|and|links", "compiles"},
	{"all|good clear", "ok"},
	{"back|to|green passing", "green"},
	{"back|in|the|green", "green"},
	{"go goes gone turn turns stayed|green", "green"},
	{"went sailed ran|through", "succeeded"},
	{"go goes sail sails|through", "succeeds"},
	{"tests suite|check checks|out", "_ ok"},
	{"ok|out", "ok"},
	{"types|check", "types ok"},
	{"gives gave prints printed produces|no|output", "spotless"},
	{"continue continues|to|pass", "pass"},
	{"keep keeps|passing", "pass"},
	{"no-longer|fail fails failing", "pass"},
	{"no-longer doesn't didn't|complain complains", "spotless"},
	{"finds found reports reported flags flagged prints printed says|nothing", "spotless"},
	{"has had|nothing|to|say report flag", "spotless"},
	{"it code everything and|lints|clean cleanly", "_ lint clean"},
	{"lint-clean lint-free clippy-clean", "lint clean"},
	{"warning-free error-free", "cleanly"},

	// States.
	{"now|appears|on at", "is now live on"},
	{"(|new|file|)", "( new )"},
	{"gone|live", "live"},
	{"not|empty", "non-empty"},
	{"in|place", "in-place"},
	{"up|to|date", "up-to-date"},
	{"in|sync", "up-to-date"},
	{"no-longer|exists exist", "gone"},
	{"no-longer|a in|draft", "undrafted"},
	{"is are now|in|production prod", "_ live"},
	{"no-longer|404s", "responds"},
	{"404s", "returns 404"},
	{"301s 302s 307s 308s", "redirects"},
	{"now|forwards", "now redirects"},
	{"no|uncommitted|changes work", "all-committed"},
	{"nothing|left|to|commit", "all-committed"},
	{"nothing|left is|uncommitted", "all-committed"},
	{"nothing|is|left|uncommitted", "all-committed"},

	// Deeds.
	{"fast-forward squash|merged", "merged"},
	{"filled|in", "edited"},
	{"did|the|push", "pushed"},
	{"did|away|with", "removed"},
	{"got|rid|of", "removed"},
	{"set|up", "set-up"},
	{"went gone|out", "shipped"},
	{"went|in into", "landed in"},
	{"made|it|to into onto", "landed in"},
	{"checked|into", "checked in to"},
	{"dropped|in", "added"},
	{"branched|off", "branched"},
	{"did|a|push force-push", "pushed"},
	{"did|a|force|push", "pushed"},
}

// phrasals gives a plainer verb for one with a particle, which may stand after a short object: "rolled the fix out".
var phrasals = [...]struct {
	verbs, particles words
	plain            string
}{
	{"whipped knocked cooked drew", "up together", "created"},
	{"put threw pulled cobbled", "together", "created"},
	{"spun stood", "up", "spun-up"},
	{"brought fired booted", "up", "started"},
	{"brought", "up-to-date", "updated"},
	{"put threw", "up", "opened"},
	{"took taken ripped tore torn threw thrown tossed", "out away", "removed"},
	{"killed", "off", "removed"},
	{"took taken", "down offline", "removed"},
	{"pulled split broke broken carved lifted", "out", "extracted"},
	{"rolled", "out", "deployed"},
	{"pushed put took", "live online", "deployed"},
	{"put", "out", "released"},
	{"backed", "up", "sent"},
}
