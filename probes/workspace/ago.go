package workspace

import (
	"fmt"
	"time"
)

// Ago says how long ago t was, in its largest unit: "4m ago".
func Ago(t time.Time) string {
	switch age := time.Since(t); {
	case age < time.Minute:
		return fmt.Sprintf("%ds ago", max(age/time.Second, 0))
	case age < time.Hour:
		return fmt.Sprintf("%dm ago", age/time.Minute)
	case age < 48*time.Hour:
		return fmt.Sprintf("%dh ago", age/time.Hour)
	default:
		return fmt.Sprintf("%dd ago", age/(24*time.Hour))
	}
}
