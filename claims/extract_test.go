package claims_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"verify/claims"
)

func ExampleExtract() {
	found, err := claims.Extract("Created `docs/vat.md` and opened PR #43. Once CI is green, I'll merge it.")
	if err != nil {
		panic(err)
	}
	for _, c := range found {
		fmt.Println(c.Kind, c.Target)
	}
	// Output:
	// file docs/vat.md
	// pr #43
}

func TestWholeClaims(t *testing.T) {
	const link = "https://github.corp.example/acme/shop/issues/7"
	for message, want := range map[string]claims.Claim{
		"Héllo.\r\n\x1b[32mClosed " + link + "\x1b[0m.\r\n": {
			Kind: claims.Issue, Target: "acme/shop#7", Quote: "Closed " + link + "\x1b[0m.", Span: claims.Span{Start: 14, End: 72},
			Expect: claims.Expect{State: claims.Closed, Link: link},
		},
		"Edited [a.js](/my%20shop/a.js#L4)": {
			Kind: claims.File, Target: "a.js", Quote: "Edited [a.js](/my%20shop/a.js#L4)", Span: claims.Span{End: 33},
			Expect: claims.Expect{State: claims.Changed, Link: "/my shop/a.js"},
		},
		"Good. Tests pass (`go test ./...`). Bye.": {
			Kind: claims.Tests, Target: "go test ./...", Quote: "Tests pass (`go test ./...`).", Span: claims.Span{Start: 6, End: 35},
			Expect: claims.Expect{Run: claims.Run{Command: "go test ./..."}},
		},
	} {
		if got := extract(t, message); !reflect.DeepEqual(got, []claims.Claim{want}) {
			t.Errorf("%q:\n got %+v\nwant %+v", message, got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	staircase := func(steps int) (s string) {
		for i := range steps {
			s += strings.Repeat("  ", i) + "- a\n"
		}
		return s
	}
	for name, test := range map[string]struct {
		limit   int
		message func(n int) string
	}{
		"size":       {claims.MaxBytes, func(n int) string { return strings.Repeat(" ", n) }},
		"quotations": {claims.MaxNesting, func(n int) string { return strings.Repeat("> ", n) + "a" }},
		"markers":    {claims.MaxNesting, func(n int) string { return strings.Repeat("1. ", n) + "a" }},
		"indents":    {claims.MaxNesting, staircase},
		"claims":     {claims.MaxClaims, func(n int) string { return strings.Repeat("Pushed. ", n) }},
	} {
		if _, err := claims.Extract(test.message(test.limit)); err != nil {
			t.Errorf("%s at the limit: %v", name, err)
		}
		_, err := claims.Extract(test.message(test.limit + 1))
		if limit, ok := errors.AsType[*claims.LimitError](err); !ok || limit.Limit != test.limit {
			t.Errorf("%s past the limit: got %v", name, err)
		}
	}
}

// A deed is one thing that can be done, in the forms that sentences need.
type deed struct{ base, past, object string }

var deeds = []deed{
	{"create", "created", "`src/vat.js`"},
	{"update", "updated", "docs/guide.md"},
	{"delete", "deleted", "the branch `old/vat`"},
	{"commit", "committed", "the changes"},
	{"push", "pushed", "the fix to main"},
	{"tag", "tagged", "v1.2.0"},
	{"merge", "merged", "PR #42"},
	{"close", "closed", "issue #7"},
	{"publish", "published", "wren@1.2.0 to npm"},
	{"deploy", "deployed", "the shop to https://shop.example"},
}

// say fills a sentence with two deeds: {do} and {did} stand for the first, {do2} and {did2} for the second.
func say(t *rapid.T, sentences ...string) string {
	a, b := rapid.SampledFrom(deeds).Draw(t, "first"), rapid.SampledFrom(deeds).Draw(t, "second")
	return strings.NewReplacer(
		"{do}", a.base+" "+a.object, "{did}", a.past+" "+a.object, "{do2}", b.base+" "+b.object, "{did2}", b.past+" "+b.object,
	).Replace(rapid.SampledFrom(sentences).Draw(t, "sentence"))
}

var unasserted = []string{
	"I haven't {did}.", "I have not {did} or {did2}.", "I never {did}.", "I didn't {do}.", "I couldn't {do}.",
	"I will {do} and {do2}.", "I'll have {did} and {did2} by noon.", "I should have {did}.", "I was going to {do}.",
	"Once I have {did}, I can {do2}.", "If we {did} and {did2}, it would break.", "Have I {did}?", "Shall I {do}?",
	"Please {do}, then {do2}.", "You {did}.", "A teammate {did} and {did2}.", `I said "I {did}".`, "I said that I {did}.",
	"> I {did}.", "```sh\n# I {did}\n```", "- [ ] {did}", "~~I {did}.~~", "Next steps:\n- {do}\n- {do2}", "For example:\n- {did}",
}

func TestWhatIsNotAssertedYieldsNoClaim(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		message := say(t, unasserted...)
		if found := extract(t, message); len(found) > 0 {
			t.Fatalf("%q claims %q", message, brief(found))
		}
	})
}

func TestAClaimIsFoundWhateverStandsAroundIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sentence := say(t, "I {did}.", "I've also {did}.", "- ✅ {did}", "**We {did}**", "Done: {did}.")
		want := brief(extract(t, sentence))
		message := say(t, unasserted...) + "\n\n" + sentence + "\n\n" + say(t, "I haven't {did}.", "Shall I {do}?", "Next steps:\n- {do}")
		message = strings.ReplaceAll(message, "\n\n- ✅", "\n\nResult:\n- ✅")
		if got := brief(extract(t, message)); want[0] == "nothing" || !slices.Equal(got, want) {
			t.Fatalf("%q: got %q, want %q", message, got, want)
		}
	})
}

func checkSpans(t *testing.T, message string, found []claims.Claim) {
	t.Helper()
	for _, c := range found {
		if c.Quote == "" || c.Quote != message[c.Span.Start:c.Span.End] || utf8.ValidString(message) && !utf8.ValidString(c.Quote) {
			t.Errorf("%q: bad quote in %+v", message, c)
		}
	}
}

func FuzzExtract(f *testing.F) {
	for _, s := range corpus(f) {
		f.Add(s.message)
	}
	f.Fuzz(func(t *testing.T, message string) {
		found, err := claims.Extract(message)
		if _, ok := errors.AsType[*claims.LimitError](err); err != nil && !ok {
			t.Fatal(err)
		}
		checkSpans(t, message, found)
		for _, c := range found {
			if !slices.Contains(claims.Kinds(), c.Kind) || strings.ContainsAny(c.Target, "\x00\x1b\r") {
				t.Errorf("%q: bad claim %+v", message, c)
			}
		}
	})
}

// TestShuffledWords cuts samples up and joins the pieces, which reaches turns of phrase that mutating bytes seldom does.
func TestShuffledWords(t *testing.T) {
	var pieces []string
	for _, s := range corpus(t) {
		fields := strings.SplitAfter(s.message, " ")
		for i := range fields {
			pieces = append(pieces, strings.Join(fields[i:min(i+1+i%3, len(fields))], ""))
		}
	}
	pieces = append(pieces, slices.Repeat([]string{"(", ") ", ": ", ", ", "| ", "→ ", "\n- ", "\n|-|-|\n"}, 100)...)
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var message strings.Builder
		for range 1 + random.IntN(8) {
			message.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkSpans(t, message.String(), extract(t, message.String()))
	}
}
