package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"verify/claims"
	"verify/cmd/internal/pipeline"
	"verify/cmd/internal/render"
	"verify/transcript"
)

func inputFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "transcript", Usage: "read the agent's session from `FILE`; its last message is the claim, unless TEXT is given", TakesFile: true},
		&cli.StringFlag{Name: "only", Usage: "take only claims of these `KINDS`, such as url,pr"},
		&cli.StringFlag{Name: "skip", Usage: "leave out claims of these `KINDS`"},
	}
}

// withInput reads the message and transcript that the arguments, --transcript or stdin hold, and hands them to use.
func withInput(c *cli.Context, use func(pipeline.Job) error) error {
	only, onlyErr := kindsOf(c, "only")
	skip, skipErr := kindsOf(c, "skip")
	if err := errors.Join(onlyErr, skipErr); err != nil {
		return err
	}
	session, message, err := readInput(c)
	if session != nil {
		defer session.Close()
	}
	if err != nil {
		return err
	}
	job := pipeline.Job{Message: message, Only: only, Skip: skip}
	job.Options.Session = session
	return use(job)
}

func readInput(c *cli.Context) (session *transcript.Session, message string, err error) {
	message = strings.Join(c.Args().Slice(), " ")
	path := c.String("transcript")
	piped := message == "-" || !c.Args().Present() && !c.IsSet("transcript")
	if path == "-" {
		if session, _, err = transcript.Read(c.App.Reader); err == nil && session == nil {
			err = errors.New("stdin holds no transcript")
		}
	} else if c.IsSet("transcript") {
		session, err = transcript.Open(path)
	}
	switch {
	case err != nil:
		return nil, "", err
	case piped && session != nil:
		return session, "", errors.New(`give the claim as an argument, not as "-", when there is a --transcript`)
	case piped && !c.Args().Present() && render.IsTerminal(c.App.Reader):
		return nil, "", errors.New("nothing to check: give a claim, or pipe a message or transcript in; see `verify --help`")
	case piped:
		if session, message, err = transcript.Read(c.App.Reader); err != nil {
			return nil, "", fmt.Errorf("stdin: %w", err)
		}
	}
	if session != nil && (piped || !c.Args().Present()) {
		return session, lastWords(c, session), nil
	}
	if strings.TrimSpace(message) == "" {
		return session, "", errors.New("the claim is empty")
	}
	return session, message, nil
}

func lastWords(c *cli.Context, session *transcript.Session) string {
	last := session.LastMessage()
	if last == nil {
		warn(c, "the transcript's last turn has no final message")
		return ""
	}
	return last.Text
}

func kindsOf(c *cli.Context, flag string) ([]claims.Kind, error) {
	var kinds []claims.Kind
	for name := range strings.FieldsSeq(strings.ReplaceAll(c.String(flag), ",", " ")) {
		kind := claims.Kind(strings.ToLower(name))
		if !slices.Contains(claims.Kinds(), kind) {
			return nil, fmt.Errorf("--%s: %q is no kind of claim; the kinds are %v", flag, name, claims.Kinds())
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}
