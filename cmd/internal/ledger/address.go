package ledger

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"verify/cmd/internal/state"
)

// An address says where a ledger is: in a file or on a server.
type address struct {
	file   string
	server *url.URL
}

// locate reads VERIFY_LEDGER. Its errors never repeat the value, which may hold a password.
func locate() (a address, err error) {
	value := strings.TrimSpace(os.Getenv("VERIFY_LEDGER"))
	scheme, _, isURL := strings.Cut(value, "://")
	switch {
	case value == "":
		a.file, err = state.Path("ledger.db")
	case scheme == "postgres" || scheme == "postgresql":
		if a.server, err = url.Parse(value); err != nil {
			err = errors.New("VERIFY_LEDGER is not a valid URL: percent-encode any special characters in its password")
		}
	case isURL || strings.Contains(value, "password="):
		err = errors.New("VERIFY_LEDGER must be a file's path or a postgres:// URL")
	case strings.HasPrefix(value, "~/"): // as written in a client's settings, where no shell expands it
		a.file, err = os.UserHomeDir()
		a.file = filepath.Join(a.file, value[1:])
	default:
		a.file, err = filepath.Abs(value)
	}
	return a, err
}

// String identifies the ledger. It leaves out the password and the settings that don't choose a database,
// so that a change to those strands no spooled record.
func (a address) String() string {
	if a.server == nil {
		return a.file
	}
	u := url.URL{Scheme: "postgres", Host: a.server.Host, Path: a.server.Path}
	if name := a.server.User.Username(); name != "" {
		u.User = url.User(name)
	}
	query := a.server.Query()
	for name := range query {
		switch name {
		case "host", "port", "dbname", "user", "service", "search_path", "options":
		default:
			delete(query, name)
		}
	}
	u.RawQuery = query.Encode()
	return u.String()
}

// spool returns the folder where this ledger's records wait, and no other's.
func (a address) spool() (string, error) { return state.Path("spool", IDFor(a.String())) }
