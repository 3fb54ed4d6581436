//go:build !linux && !darwin

package web

import "context"

// listeners finds nothing here: the system doesn't show another process's working folder.
func listeners(context.Context, int) []process { return nil }
