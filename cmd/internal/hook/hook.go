// Package hook is the done gate: it answers a client whose agent is about to end its turn.
//
// It blocks only on proof, never without bound, and never because of trouble of its own.
package hook

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"verify/cmd/internal/ledger"
	"verify/cmd/internal/notify"
	"verify/cmd/internal/pipeline"
	"verify/cmd/internal/policy"
	"verify/cmd/internal/process"
	"verify/probes"
	"verify/probes/finding"
	"verify/transcript"
)

// Options are the hook's flags.
type Options struct {
	Watch bool   // record, and block nothing
	Task  string // ties the record to a task
}

// Run answers the payload on stdin, and returns the exit status.
// That is 0 except where the client's protocol takes a status for the reply.
func Run(ctx context.Context, o Options, stdin io.Reader, stdout, stderr io.Writer) (status int) {
	if process.Inside() {
		return 0
	}
	s := stop{Options: o, began: time.Now()}
	defer func() {
		if cause := recover(); cause != nil {
			s.reply = reply{}
			s.troubled("nothing was checked: internal error: %v", cause)
		}
		status = s.send(s.payload, stdout, stderr)
	}()
	var err error
	if s.payload, err = readPayload(stdin); err == nil && s.event != otherEvent {
		err = s.judge(ctx)
	}
	if err != nil {
		s.troubled("nothing was checked: %v", err)
	}
	return 0
}

// Excuse lets the turn end, with a warning that the hook couldn't start.
func Excuse(err error, stdout, stderr io.Writer) {
	var r reply
	r.troubled("nothing was checked: %v", err)
	r.send(payload{}, stdout, stderr)
}

// A stop is one run of the hook.
type stop struct {
	Options
	payload
	reply
	began  time.Time
	heard  hearing
	policy *policy.Policy
}

func (s *stop) judge(ctx context.Context) (err error) {
	if s.policy, err = policy.Load(ctx, policy.Source{Dir: s.dir}); err != nil {
		return err
	}
	s.Watch = s.Watch || s.policy.Mode == policy.Watch
	go ledger.Prepare()
	s.heard = listen(s.payload)
	defer s.heard.close()
	if s.heard.behind && s.mayClaim() {
		s.heard.catchUp(s.payload)
	}
	if s.policy.LongestStop() > 0 { // a check's processes must not outlive a hook that the client ends
		var release func()
		ctx, release = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer release()
	}
	report, err := s.job().Run(ctx)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if len(report.Claims) > 0 {
		s.decide(ctx, report)
	}
	s.inform(report)
	return nil
}

// mayClaim reports whether the turn is worth waiting for.
func (s *stop) mayClaim() bool {
	if s.message == "" {
		return true // only the transcript can say
	}
	list, _ := s.job().Claims() // running the job reports the error
	return len(list) > 0
}

func (s *stop) job() pipeline.Job {
	job := pipeline.Job{Message: s.heard.text, Policy: s.policy}
	job.Options.Dir, job.Options.Session = s.dir, s.heard.session
	if s.event != subagentEnd { // a subagent does only a part of the work
		job.Stage = policy.AtStop
	}
	if s.event == taskEnd {
		job.Message = s.task + "\n\n" + job.Message
	}
	if s.client == transcript.Gemini && s.heard.id == "" {
		job.Message = s.unjudged()
	}
	return job
}

// unjudged returns the part of Gemini's piled-up text that came after this prompt's previous stop.
func (s *stop) unjudged() string {
	entries := journalOf(s.payload).read()
	if len(entries) == 0 {
		return s.message
	}
	last, prompt := entries[len(entries)-1], s.promptKey()
	size := min(last.size, len(s.message))
	if digest(s.message[:size]) != last.message || prompt != "" && last.prompt != "" && prompt != last.prompt {
		return s.message
	}
	return s.message[size:]
}

func (s *stop) promptKey() string {
	id := s.prompt
	if s.heard.session != nil {
		if prompt := s.heard.session.LastPrompt(); prompt != nil {
			id = prompt.ID
		}
	}
	if id == "" {
		return ""
	}
	return digest(id)
}

// decide counts the stop, rules on it, and records that.
func (s *stop) decide(ctx context.Context, report probes.Report) {
	failed := report.With(finding.Failed)
	e := entry{prompt: s.promptKey(), continued: s.continued, message: digest(s.message), size: len(s.message)}
	if !s.Watch {
		e.failing = claimKeys(s.agent, failed)
	}
	if s.heard.id != "" && s.event != taskEnd {
		e.stop = digest(e.prompt, s.agent, s.heard.id, s.heard.text, string(report.Verdict), strconv.FormatBool(s.continued), strconv.FormatBool(s.Watch))
	}
	r := s.count(e)
	if s.Watch && len(failed) > 0 {
		r.action = ledger.WouldBlock
	}
	record := s.record(report, r)
	if err := ledger.Spool(record); err != nil {
		s.troubled("this stop is missing from the ledger: %v", err)
	}
	switch r.action {
	case ledger.Blocked:
		s.block = reason(failed)
	case ledger.GaveUp:
		s.notices = append(s.notices, surrender(failed))
		if s.policy.Notify != "" && journalOf(s.payload).isNew("notify", e.prompt, strings.Join(e.failing, " ")) {
			if err := notify.Send(ctx, s.policy, record); err != nil {
				s.troubled("%v", err)
			}
		}
	}
}

func (s *stop) count(e entry) ruling {
	entries, err := journalOf(s.payload).add(e)
	if err == nil {
		return rule(entries, s.policy.Retries)
	}
	s.troubled("retries can't be counted, so a turn is blocked once at most: %v", err)
	limit := s.policy.Retries
	if !s.isFirstStop() {
		limit = policy.Retries{}
	}
	return rule([]entry{e}, limit)
}

func (s *stop) record(report probes.Report, r ruling) *ledger.Record {
	record := ledger.Stamp(ledger.FromHook, s.dir)
	if r.run != "" {
		record.ID = ledger.IDFor(s.session, r.run) // copies of the hook write one record
	}
	record.Policy, record.Task = s.policy.Hash, cmp.Or(s.Task, record.Task)
	record.Client, record.Session = s.client, s.session
	if s.heard.session != nil && s.event == turnEnd {
		record.Usage = s.heard.session.TurnUsage()
	}
	record.Report, record.Action, record.Attempt, record.Duration = report, r.action, r.attempt, time.Since(s.began)
	return record
}

// inform tells the person, once in a session, what keeps the gate from doing all of its job.
func (s *stop) inform(report probes.Report) {
	once := func(text string) bool { return s.showsNotices(s.payload) && journalOf(s.payload).isNew(text) }
	notices := []string{s.policy.Notice}
	if report.Offline() {
		notices = append(notices, "there is no network, so claims about remote things go unchecked")
	}
	for _, r := range report.With(finding.Unknown) {
		if isCheck(r) {
			notices = append(notices, "a check gave no result:\n"+describe(r))
		}
	}
	for _, notice := range notices {
		if notice != "" && once(notice) {
			s.notices = append(s.notices, notice)
		}
	}
	switch missed := len(report.Claims) > 0 || s.message == ""; {
	case s.heard.err != nil && missed && once("no transcript"):
		s.troubled("without a transcript, some claims go unchecked: %v", s.heard.err)
	case s.heard.err == nil && s.heard.behind && s.client == transcript.Copilot && s.message == "" && once("late transcript"):
		s.troubled("the transcript never caught up, so the last message went unchecked")
	}
}
