package runs

import "testing"

func TestPlainlyInert(t *testing.T) {
	for script, want := range map[string]bool{
		"cd src && rg -n total | head -5": true,
		"git log --oneline | head":        true,
		"sed -n '1,40p' cart.go":          true,
		"sed -n -i '1,40p' cart.go":       false,
		"sed 's/a/b/' cart.go > tax.go":   false,
		"git status; git checkout .":      false,
		"git diff && make test":           false,
		"find . -exec go test {} +":       false,
		"cat $(make test)":                false,
	} {
		if got := plainlyInert(script); got != want {
			t.Errorf("%s: got %t", script, got)
		}
	}
}
