package probes

import (
	"verify/claims"
	"verify/probes/finding"
)

// authorities maps each kind to its probe. Nothing is opened, compiled or asked until a claim needs it.
func authorities(o Options) map[claims.Kind]finding.Probe {
	return map[claims.Kind]finding.Probe{}
}
