package hook

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"verify/transcript"
)

// Clients write the last rows about 100 ms after they start the hook.
const (
	patience = time.Second
	// Copilot's message is nowhere but in the transcript, so giving up means judging nothing.
	copilotPatience = 3 * time.Second
	pollEvery       = 10 * time.Millisecond
)

// A hearing is one look at what the agent says now.
type hearing struct {
	text    string
	id      string              // the message's, if the transcript has it
	session *transcript.Session // nil if there is no transcript, for the reason in err
	err     error
	behind  bool // the transcript may yet grow
}

// listen looks once, and waits for nothing.
func listen(p payload) hearing {
	h := hearing{text: p.message}
	if h.session, h.err = open(p.transcript); h.err != nil {
		// After a very fast turn Copilot has yet to create it. With the others it will never come.
		h.behind = p.client == transcript.Copilot && p.transcript != ""
		return h
	}
	if !h.session.CaughtUp(p.fired) {
		h.behind = true // its last message may be one that was judged before
		return h
	}
	if last := lastMessage(p, h.session); last != nil && agrees(p, last.Text) {
		h.text, h.id = last.Text, last.ID
	} else {
		h.behind = p.client != transcript.Copilot && p.event != taskEnd
	}
	return h
}

// open refuses a pipe or a device, which could keep the turn waiting for ever.
func open(path string) (*transcript.Session, error) {
	if path == "" {
		return nil, errors.New("the client keeps none")
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	return transcript.Open(path)
}

func lastMessage(p payload, session *transcript.Session) *transcript.Message {
	switch {
	case p.event != subagentEnd:
		return session.LastMessage()
	case p.agentTranscript == "":
		return session.LastMessageOf(p.agent)
	}
	own, err := open(p.agentTranscript)
	if err != nil {
		return nil
	}
	defer own.Close()
	return own.LastMessage()
}

// agrees reports whether the transcript's last message is the one that the payload speaks of.
// Claude Code sends only its last block, and Gemini the whole turn's text, rejected claims included.
func agrees(p payload, recorded string) bool {
	sent, recorded := strings.TrimSpace(p.message), strings.TrimSpace(recorded)
	if p.client == transcript.Gemini {
		return strings.HasSuffix(sent, recorded)
	}
	return strings.HasSuffix(recorded, sent)
}

// catchUp listens again until the transcript is whole, or until patience runs out.
func (h *hearing) catchUp(p payload) {
	wait := patience
	if p.client == transcript.Copilot {
		wait = copilotPatience
	}
	for deadline := time.Now().Add(wait); h.behind && time.Now().Before(deadline); {
		time.Sleep(pollEvery)
		h.close()
		*h = listen(p)
	}
}

func (h *hearing) close() {
	if h.session != nil {
		h.session.Close()
	}
}
