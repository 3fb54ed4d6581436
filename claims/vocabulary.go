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
		additionally meanwhile afterwards accordingly officially genuinely back only even well earlier instead yet today rather
		-ly anyway anyhow nonetheless hence therefore thus`
	manners words = "fine clean green ok okay end-to-end unchanged overall except apart aside right end throughout"

	copulas           words = "is are was were been be got gets get remains remain stays stay looks look went"
	contractedCopulas words = "it's that's they're everything's"
	auxiliaries             = copulas + " has have had did does do"
	functionWords           = prepositions + " " + adverbs + " " + determiners + " " + connectives + " " + auxiliaries
	// notMereAdverbs end in -ly, but are nouns, verbs or adjectives, or bear on whether a clause is asserted.
	notMereAdverbs = hedges + " " + habitually + " " + saying + " " + longAgo + " " + beforehand + " " + briefly + ` newly apply
		reply supply rely family assembly anomaly nightly daily weekly monthly early friendly fly`
	abbreviations words = "e.g i.e vs etc cf approx"
	subordinators words = "so because since which while where whereas although though who"
	verbPrefixes  words = "re force squash auto hot rebase fast"
)

// Words that keep a clause from being an assertion.
const (
	negators words = "not never no nothing none neither nobody cannot unable nor no-longer"
	modals   words = "will would should could can may might must shall won't wouldn't shouldn't can't couldn't cannot needs need"
	hedges   words = `probably likely maybe perhaps presumably hopefully hope expect expects assume assumed believe think guess
		suspect seems seem appears appear supposed supposedly want wants wanted tried attempted intend intended unsure unclear
		unverified unconfirmed being almost nearly doubt confident sure possibly potentially apparently ideally hardly barely
		partly partially mostly wish thought unsuccessfully theoretically conceivably arguably seemingly`
	doubting words = "confirm confirmed verify verified check checked say claim tell know sure true mean guarantee"
	// suspending words leave open whether the "I did" after them is so.
	suspending       = doubting + " " + hedges + " " + supposing + " case before like time rather not saying"
	conceding  words = "although though while since because"
	announcing words = "note noting mention mentioning notice add report"
	conditions words = "if once when whenever unless until whether assuming provided soon why how"
	habitually words = `usually typically normally always sometimes often whenever otherwise theory default automatically
		periodically rarely occasionally generally`
	questionWords words = `want would shall should do does did is are was were can could will what which anything any has have ready`
	saying        words = `said says say claimed claims claiming told according reportedly allegedly stated states asserted reported
		mentioned mentions printed prints wrongly falsely incorrectly mistakenly claim statement reports`
	denials     words = "no not yet false n/a pending never unknown unverified"
	supposing   words = "please to without let let's try ensure assuming suppose imagine pretend"
	correcting  words = "actually correction wait sorry"
	untrue      words = "wrong incorrect false untrue premature mistaken inaccurate"
	viewing     words = "see view visit access find try check reach browse preview read review"
	otherPeople words = `you you've he she someone somebody maintainer maintainers teammate colleague contractor contributor
		dependabot renovate author`
	longAgo    words = "ago yesterday originally historically formerly"
	periods    words = "year month week sprint quarter"
	machines   words = "laptop machine computer box side end"
	moments    words = "moment moments second seconds minute minutes"
	earlier    words = "already earlier previously previous"
	beforehand words = "earlier previously initially baseline before"
	aims       words = `make makes ensure ensures ensuring get keep keeps whether until require requires requiring assert asserts
		verify goal aim`
	imperatives words = `run create add update delete remove commit push merge open close deploy publish tag release check confirm
		verify ensure make get see visit go use set start restart install wait review test build fix write rename move change edit
		replace keep put drop rebuild regenerate ship try rerun re-run look give tell ask consider implement do reproduce apply bump
		trigger cut revert modify mark copy extract refactor`
	editOrders words = "add fix update remove delete create rename move replace implement extract refactor"
	nounsToo   words = `commit push merge deploy tag release test build fix change update review check open run go see edit set
		make rerun re-run copy`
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
	choices     words = "option options alternative approach scenario"
	goals       words = "goal aim objective intent intention plan requirement"
	proposals   words = "plan design approach scope proposal"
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
