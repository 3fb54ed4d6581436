package probes

import (
	"verify/claims"
	"verify/probes/finding"
)

// authorities maps each kind to its probe. Nothing is opened, compiled or asked until a claim needs it.
func authorities(o Options) map[claims.Kind]finding.Probe {
	ran := runsProbe(o.Session)
	return map[claims.Kind]finding.Probe{
		claims.Tests: ran,
		claims.Build: ran,
		claims.Lint:  ran,
	}
}
