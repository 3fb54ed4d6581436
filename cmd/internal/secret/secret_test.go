package secret

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

// The secrets are put together here, so that no scanner takes this file for a leak.
var random = strings.Repeat("aB3x", 9)

func TestRedact(t *testing.T) {
	for _, text := range []string{ // the secret is between « and »
		"pushed with «ghp_" + random + "».",
		"«github_pat_11AB_" + random + "» and «npm_" + random + "»",
		"key «sk-ant-api03-" + random + "», id «AKIA" + strings.Repeat("Q7", 8) + "»",
		"«eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0." + random + "» was sent",
		"postgres://app:«p@ss:w0rd»@db.example/shop",
		"redis://:«hunter»@cache:6379",
		"git push https://«" + random + "»@git.example/a/b",
		"https://shop.example/a?page=2&access_token=«abc»&x=1",
		"https://hooks.slack.com/services/«T0/B0/" + random + "» ok",
		`curl -H "Authorization: Bearer «` + random + `»" -u ci:«s3cretpass» x`,
		"Authorization: token «" + random + "»",
		"Authorization: Basic «dXNlcjpwYXNzd29yZDEyMw==»",
		`DB_PASSWORD='«two words»' API_KEY=«abc» make`,
		`{"client_secret": "«` + random + `»", "password":"«hunter»"}`,
		"SESSION_TOKEN: «" + strings.Repeat(random, 200) + "» next",
		"password: «hunter»\nnext: line",
		"login --password «hunter» --token=«abc» --verbose",
		"aws_secret_access_key = «" + random + "/+x»",
		"-----BEGIN RSA PRIVATE" + " KEY-----«\nMIIE\nabc\n»-----END RSA PRIVATE KEY-----",
		"-----BEGIN PRIVATE" + " KEY-----«\nMIIE, cut short»",

		"Updated src/token.js:12 and the password reset form.",
		"SyntaxError: Unexpected token '<', invalid token: expired",
		"pushed sk-learn-upgrade-to-v2-and-more at 4f2a9c1d4f2a9c1d4f2a9c1d4f2a9c1d4f2a9c1d",
		"moved the token src/auth/v2/token.ts; token refresh-v2-rollout-plan is merged",
		"test auth::token::refreshes_after_401 ... ok",
		"TOKEN=$GITHUB_TOKEN docker run -u 1000:1000 --password-stdin; git push -u origin main",
		"ssh://git@git.example:2222/a/b https://shop.example:8080/@scope/x?mail=a@b.example",
		"-----BEGIN CERTIFICATE-----\nMIIE\n-----END CERTIFICATE-----",
		"npm_config_registry_override_2 Basic tests pass, token=",
	} {
		want := regexp.MustCompile(`«[^»]*»`).ReplaceAllString(text, Mark)
		if got := redact(strings.NewReplacer("«", "", "»", "").Replace(text), nil); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestRedactJSON(t *testing.T) {
	t.Setenv("DEPLOY_TOKEN", `odd"<value>1`)
	t.Setenv("DB_PASSWORD", "postgres")
	data, _ := json.Marshal(map[string]string{"a": "line\nghp_" + random, "b": `saw odd"<value>1 in postgres\`, "token=key": "é"})
	want := `{"a":"line\n[redacted]","b":"saw [redacted] in postgres\\","token=key":"é"}`
	if got := string(RedactJSON(data)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func FuzzRedactJSON(f *testing.F) {
	for _, seed := range []string{"a://b:c@d", "password='x y", "-u a:b1234567", "-----BEGIN PRIVATE" + " KEY-----", "\\\"\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		data, _ := json.Marshal([]string{text})
		var list []string
		if err := json.Unmarshal(RedactJSON(data), &list); err != nil || len(list) != 1 {
			t.Fatalf("%q became %s: %v", text, RedactJSON(data), err)
		}
	})
}
