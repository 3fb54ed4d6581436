package gate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"verify/claims"
	"verify/cmd/internal/ledger"
	"verify/probes"
	"verify/probes/finding"
)

// Decidable returns why an owner can't approve or reject a record, or nil if they can.
func Decidable(record *ledger.Record, approve bool) error {
	switch {
	case record.Gate == nil || record.Action != ledger.Waiting:
		return fmt.Errorf("%s is %s, and waits for no decision", record.ID, record.Verdict)
	case approve && record.Verdict == probes.Iff:
		return fmt.Errorf("%s waits on something outside, not on its owner; run `verify resume %[1]s`", record.ID)
	}
	return nil
}

// Decide stores the owner's decision on a record as they saw it.
func Decide(ctx context.Context, book *ledger.Ledger, seen *ledger.Record, decision ledger.Decision) (*ledger.Record, error) {
	return book.Settle(ctx, seen, probes.Fold(decided(seen.Claims, seen, &decision)), &decision)
}

// decided applies to results the decision that was made on a record. An approval settles what is unknown,
// but overturns no failure and ends no waiting, not even one that only the record still shows.
func decided(results []probes.Result, on *ledger.Record, d *ledger.Decision) []probes.Result {
	if !d.Approved {
		reason := finding.Failedf("rejected by %s in %s", d.By, on.ID)
		if d.Note != "" {
			reason.Reason += ": " + d.Note
		}
		return slices.Concat(results, settled(claims.Claim{Kind: claims.Approval, Target: "owner"}, reason))
	}
	results, unmet := slices.Clone(results), slices.Concat(on.With(finding.Failed), on.With(finding.Pending))
	for i := range results {
		r := &results[i]
		earlier := slices.IndexFunc(unmet, func(u probes.Result) bool { return u.Kind == r.Kind && u.Target == r.Target })
		switch {
		case r.Status != finding.Unknown:
		case earlier >= 0:
			r.Finding = unmet[earlier].Finding
		default:
			reason := fmt.Sprintf("approved by %s in %s", d.By, on.ID)
			if r.Kind != claims.Approval {
				reason += " (" + r.Reason + ")"
			}
			r.Finding = finding.Finding{Status: finding.Verified, Reason: reason, Evidence: r.Evidence}
		}
	}
	return results
}

// Awaited returns the indexes of a record's claims that time may settle.
func Awaited(record *ledger.Record) (indexes []int) {
	if record.Action != ledger.Waiting {
		return nil
	}
	for i, r := range record.Claims {
		if r.Status == finding.Pending || r.Status == finding.Unknown && slices.Contains(record.Gate.External, i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// Resume probes again what a record awaits, and returns the record as it then stands.
func (g Gate) Resume(ctx context.Context, book *ledger.Ledger, record *ledger.Record) (*ledger.Record, error) {
	indexes, here := Awaited(record), record.Project == ledger.Project(g.Options.Dir)
	var list []claims.Claim
	for _, i := range indexes {
		claim := record.Claims[i].Claim
		if !here && claim.Kind != claims.URL && claim.Kind != claims.Package { // the others are told by the checkout's remotes
			return nil, fmt.Errorf("%s belongs to %s; resume it in a checkout of that", record.ID, record.Project)
		}
		list = append(list, claim)
	}
	results := slices.Clone(record.Claims)
	for n, now := range probes.Run(ctx, list, g.builtin()).Claims {
		if slices.Contains(record.Gate.External, indexes[n]) {
			now.Finding = awaited(now.Finding)
		}
		if now.Status != finding.Unknown {
			results[indexes[n]] = now
		} else if ctx.Err() == nil {
			g.Warn("%s %s can't be told now: %s", now.Kind, now.Target, now.Reason)
		}
	}
	if sameStatuses(results, record.Claims) {
		return book.Get(ctx, record.ID) // someone else may have settled it
	}
	updated, err := book.Settle(ctx, record, probes.Fold(results), nil)
	if errors.Is(err, ledger.ErrSettled) {
		return book.Get(ctx, record.ID)
	}
	if err == nil && updated.Action != ledger.Waiting && here {
		g.notify(ctx, updated)
	}
	return updated, err
}
