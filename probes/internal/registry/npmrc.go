package registry

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// An npmrc holds npm's settings by key.
type npmrc map[string]string

// readNpmrc reads a file of settings, in which variables stay as they are written. One that can't be read is empty.
func readNpmrc(path string) npmrc {
	settings := npmrc{}
	for line := range strings.FieldsFuncSeq(readText(path), func(r rune) bool { return r == '\r' || r == '\n' }) {
		key, value, ok := strings.Cut(line, "=")
		if key = strings.TrimSpace(key); !ok || key == "" || key[0] == ';' || key[0] == '#' {
			continue
		}
		value = strings.TrimSpace(value)
		if unquoted := strings.Trim(value, `"'`); len(unquoted) == len(value)-2 {
			value = unquoted
		} else if comment := strings.IndexAny(value, ";#"); comment >= 0 {
			value = strings.TrimSpace(value[:comment])
		}
		settings[key] = value
	}
	return settings
}

// userNpmrc returns the settings that the checkout has no hand in: the user's file, under the environment.
// Only here are variables filled in, since a checkout could use them to send any secret to any host.
func userNpmrc() npmrc {
	env := npmrc{}
	for _, entry := range os.Environ() {
		const prefix = "npm_config_"
		if key, value, _ := strings.Cut(entry, "="); value != "" && strings.HasPrefix(strings.ToLower(key), prefix) {
			if key = key[len(prefix):]; !strings.HasPrefix(key, "//") {
				key = strings.ToLower(key)
			}
			env[key] = value
		}
	}
	home, _ := os.UserHomeDir()
	settings := npmrc{}
	for key, value := range readNpmrc(cmp.Or(env["userconfig"], filepath.Join(home, ".npmrc"))) {
		settings[expand(key)] = expand(value)
	}
	maps.Copy(settings, env)
	return settings
}

// expand fills in ${NAME}, which stays if it is unset, and ${NAME?}, which doesn't. Unlike a shell, npm leaves $NAME alone.
func expand(text string) string {
	before, rest, opened := strings.Cut(text, "${")
	name, after, closed := strings.Cut(rest, "}")
	if !opened || !closed {
		return text
	}
	value, set := os.LookupEnv(strings.TrimSuffix(name, "?"))
	if !set && !strings.HasSuffix(name, "?") {
		value = "${" + name + "}"
	}
	return before + value + expand(after)
}

// credential returns the Authorization header under the longest key that covers the address, or "".
func (rc npmrc) credential(to *url.URL) string {
	if to == nil {
		return ""
	}
	for place := "//" + to.Host + to.EscapedPath(); len(place) >= len("//"+to.Host); {
		password, _ := base64.StdEncoding.DecodeString(rc[place+":_password"])
		switch token := rc[place+":_authToken"]; {
		case token != "" && !strings.Contains(token, "${"):
			return "Bearer " + token
		case rc[place+":_auth"] != "":
			return "Basic " + rc[place+":_auth"]
		case rc[place+":username"] != "" && len(password) > 0:
			return "Basic " + base64.StdEncoding.EncodeToString([]byte(rc[place+":username"]+":"+string(password)))
		}
		if trimmed, ok := strings.CutSuffix(place, "/"); ok {
			place = trimmed
		} else {
			place = place[:strings.LastIndexByte(place, '/')+1]
		}
	}
	return ""
}
