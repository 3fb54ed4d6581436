// Package notify tells a project's owner of an escalation, through the policy's command.
package notify

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"verify/cmd/internal/policy"
	"verify/cmd/internal/process"
	"verify/cmd/internal/secret"
)

// Timeout bounds the command.
const Timeout = 15 * time.Second

// Send runs the policy's notify command, if it has one, with value on its standard input as one line of JSON,
// its secrets redacted.
// An error is only worth a warning: it must change no verdict.
func Send(ctx context.Context, p *policy.Policy, value any) error {
	if p.Notify == "" {
		return nil
	}
	line, err := json.Marshal(value)
	if err == nil {
		_, err = process.Outside(ctx, p.Root, p.Notify, append(secret.RedactJSON(line), '\n'), Timeout)
	}
	if err != nil {
		return fmt.Errorf("the notify command failed: %w", err)
	}
	return nil
}
