package secret

import (
	"slices"
	"strings"
)

// find returns the range of a secret that a word is or introduces, counted from the word's start. It is empty if there is none.
func find(word, rest string) (from, to int) {
	switch {
	case word == "":
		return 0, 0
	case isToken(word):
		return 0, len(word)
	case strings.HasPrefix(word, "eyJ") && len(word) > 10 && strings.HasPrefix(rest, ".eyJ"): // a JSON Web Token
		return 0, len(word) + span(rest, func(c byte) bool { return inWord(c) || c == '.' })
	case strings.HasPrefix(rest, "://"):
		from, to = inURL(rest)
	case strings.HasSuffix(word, "-----BEGIN"):
		from, to = privateKey(rest)
	case word == "-u" || word == "--user":
		from, to = password(rest)
	case strings.EqualFold(word, "bearer") || word == "Basic":
		from, to = value(rest, "")
	case namesSecret(word):
		from, to = value(rest, word)
	}
	return len(word) + from, len(word) + to
}

// tokenPrefixes begin the keys of GitHub, GitLab, npm, PyPI, crates.io, model vendors, Stripe, Slack, AWS, Google and others.
var tokenPrefixes = [...]string{
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "npm_", "pypi-", "cio", "sk-", "hf_", "xai-", "gsk_",
	"sk_live_", "sk_test_", "rk_live_", "whsec_", "xoxb-", "xoxp-", "xoxa-", "xapp-", "AKIA", "ASIA", "AIza", "dckr_pat_",
}

func isToken(word string) bool {
	if len(word) < 20 {
		return false
	}
	return slices.ContainsFunc(tokenPrefixes[:], func(prefix string) bool {
		// A name such as sk-learn-upgrade-to-v2 has no long piece.
		tail, ok := strings.CutPrefix(word, prefix)
		return ok && slices.ContainsFunc(strings.FieldsFunc(tail, func(r rune) bool { return r == '-' || r == '_' }),
			func(piece string) bool { return len(piece) >= 16 })
	})
}

func namesSecret(name string) bool {
	return hasAnySuffix(name, "password", "passwd", "passphrase", "secret", "token", "credentials", "signature", "cookie",
		"apikey", "api_key", "api-key", "access_key", "secret_key", "private_key", "secretkey", "accesskey", "_auth")
}

func hasAnySuffix(word string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool {
		return len(word) >= len(suffix) && strings.EqualFold(word[len(word)-len(suffix):], suffix)
	})
}

// lookAhead bounds what is read after a name that may turn out to introduce nothing.
const lookAhead = 128

// value finds what follows a secret's name. Prose uses such names too ("token: expired"), so a value counts if it is
// assigned as in a shell, a query or a flag, if it is set as a password, or if it looks random.
func value(rest, name string) (from, to int) {
	from = span(rest, func(c byte) bool { return strings.IndexByte(" \t:=\"'", c) >= 0 })
	if from == 0 || strings.HasPrefix(rest, "::") {
		return 0, 0
	}
	gap, after, within := rest[:from], rest[from:], inValue
	if quote := gap[from-1]; from > 1 && (quote == '"' || quote == '\'') {
		within = func(c byte) bool { return c != quote && c != '\n' }
	}
	start := after[:span(after[:min(len(after), lookAhead)], within)]
	assigned := strings.TrimRight(gap, `"'`) == "=" || strings.HasPrefix(name, "--") ||
		hasAnySuffix(name, "password", "passwd") && strings.ContainsAny(gap, ":=")
	if start == "" || start[0] == '$' || start[0] == '-' || !assigned && (!looksRandom(start) || isProse(gap, start)) {
		return 0, 0
	}
	return from, from + span(after, within)
}

// isProse reports whether text merely comes after a secret's name, as in "the token refresh-v2" or "token src/v2/a.js".
func isProse(gap, text string) bool {
	return gap == " " && (len(text) < 16 || strings.Count(text, "-") > 1 && len(text) < 32 || strings.Contains(text, "/") && strings.Contains(text, "."))
}

// looksRandom reports whether text is long enough for a secret, and mixes letters with digits.
func looksRandom(text string) bool {
	return len(text) >= 8 && strings.ContainsAny(text, "0123456789") &&
		strings.ContainsFunc(text, func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' })
}

// inURL finds the credential in what follows a scheme: a password, a token in the user's place, or a webhook's path.
func inURL(rest string) (from, to int) {
	const start = len("://")
	for _, hook := range [...]string{"hooks.slack.com/services/", "api.telegram.org/bot", "discord.com/api/webhooks/"} {
		if strings.HasPrefix(rest[start:], hook) {
			from = start + len(hook)
			return from, from + span(rest[from:], inValue)
		}
	}
	authority := rest[start : start+span(rest[start:], func(c byte) bool { return c > ' ' && c != '/' && c != '?' && c != '"' })]
	at := strings.LastIndexByte(authority, '@')
	if colon := strings.IndexByte(authority, ':'); 0 <= colon && colon < at {
		return start + colon + 1, start + at
	}
	if at >= 20 {
		return start, start + at
	}
	return 0, 0
}

// password finds the second half of curl's user:password. Docker's 1000:1000 is none.
func password(rest string) (from, to int) {
	from, to = value(rest[:min(len(rest), 2*lookAhead)], "--user")
	if _, text, _ := strings.Cut(rest[from:to], ":"); looksRandom(text) {
		return to - len(text), to
	}
	return 0, 0
}

// privateKey finds the body of a PEM block, which runs to the end of the text if that was cut short.
func privateKey(rest string) (from, to int) {
	label, _, closed := strings.Cut(rest[:min(len(rest), 60)], "-----")
	if !closed || !strings.Contains(label, "PRIVATE KEY") {
		return 0, 0
	}
	from = len(label) + len("-----")
	body, _, _ := strings.Cut(rest[from:], "-----END")
	return from, from + len(body)
}
