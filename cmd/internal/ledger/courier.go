package ledger

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"time"
)

// Deliver takes in the spool, trying again until that succeeds or the context ends.
func Deliver(ctx context.Context) error {
	a, err := locate()
	if err != nil {
		return err
	}
	var cause error
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, 5*time.Second) {
		l, err := open(ctx, a)
		if err == nil {
			err = errors.Join(l.Backlog, l.Close())
		}
		if err == nil || errors.Is(err, ErrNewer) {
			return err
		}
		if cause == nil || ctx.Err() == nil {
			cause = err
		}
		select {
		case <-ctx.Done():
			return cause
		case <-time.After(pause/2 + rand.N(pause)):
		}
	}
}

// startCourier runs `verify log deliver` in dir and doesn't wait for it. The child shares no pipe or process group
// with this process, so a client neither waits for it nor ends it along with the hook.
func startCourier(dir string) error {
	self, err := os.Executable()
	if err == nil {
		courier := exec.Command(self, "log", "deliver")
		courier.Args[0], courier.Dir, courier.SysProcAttr = "verify", dir, detached()
		if err = courier.Start(); err == nil {
			return courier.Process.Release()
		}
	}
	return fmt.Errorf("the record waits for `verify log deliver`: %w", err)
}
