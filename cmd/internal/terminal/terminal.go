// Package terminal asks a person for a decision that an agent must not make for them.
package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"verify/cmd/internal/render"
)

// ErrNone reports that input is not a terminal, as it isn't in a pipe, in CI or in an agent's shell tool.
var ErrNone = errors.New("this needs a person at a terminal, and standard input is not one")

// Confirm puts a yes-or-no question. Anything but a typed yes is no.
func Confirm(ctx context.Context, in io.Reader, out io.Writer, question string) (bool, error) {
	if !render.IsTerminal(in) {
		return false, ErrNone
	}
	fmt.Fprintf(out, "%s [y/N] ", question)
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(in).ReadString('\n') // the end of input is a no
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-typed:
		return answer == "y" || answer == "yes", nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
}
