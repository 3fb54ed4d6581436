package render

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"
)

// Colour is a terminal's code for a text style.
type Colour string

// The colours.
const (
	Bold   Colour = "1"
	Dim    Colour = "2"
	Red    Colour = "31"
	Green  Colour = "32"
	Yellow Colour = "33"
)

// A Painter colours text, or leaves it alone where colour isn't wanted.
type Painter func(Colour, string) string

// PainterFor returns the painter for w, honouring NO_COLOR.
func PainterFor(w io.Writer) Painter {
	if os.Getenv("NO_COLOR") != "" || !takesEscapes(w) {
		return func(_ Colour, text string) string { return text }
	}
	return func(c Colour, text string) string { return "\x1b[" + string(c) + "m" + text + "\x1b[0m" }
}

// IsTerminal reports whether a reader or writer is a terminal.
func IsTerminal[Stream any](stream Stream) bool {
	file, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func takesEscapes(w io.Writer) bool {
	return os.Getenv("TERM") != "dumb" && IsTerminal(w) && enableEscapes(w.(*os.File))
}

// Warn writes a warning on a line of its own.
func Warn(w io.Writer, text string) {
	fmt.Fprintln(w, PainterFor(w)(Yellow, "verify: warning: "+Line(text)))
}

// Progress shows on a terminal that work is going on, once it has taken half a second. Calling done erases it.
func Progress(w io.Writer, doing string) (done func()) {
	if !takesEscapes(w) {
		return func() {}
	}
	const erase = "\r\x1b[K"
	start, stop, frames := time.Now(), make(chan struct{}), []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")
	var spinner sync.WaitGroup
	spinner.Go(func() {
		for i, wait := 0, 500*time.Millisecond; ; i, wait = i+1, 100*time.Millisecond {
			select {
			case <-time.After(wait):
				fmt.Fprintf(w, erase+"%c %s %.1fs", frames[i%len(frames)], doing, time.Since(start).Seconds())
			case <-stop:
				fmt.Fprint(w, erase)
				return
			}
		}
	})
	return func() {
		close(stop)
		spinner.Wait()
	}
}
