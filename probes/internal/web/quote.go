package web

import (
	"slices"
	"strings"

	"verify/claims"
	"verify/probes/internal/wording"
)

// What a claim's words tell about the request that it means.

// namesScheme reports whether the message itself says that the address speaks HTTP. "localhost:9000" may be anything.
func namesScheme(claim claims.Claim) bool {
	_, rest, _ := strings.Cut(claim.Target, "://")
	host, _, _ := strings.Cut(rest, "/")
	return strings.Contains(claim.Quote, "://"+host) || !strings.Contains(claim.Quote, host[strings.LastIndexByte(host, ':')+1:])
}

// namesMethod reports whether the claim is about a request other than GET.
func namesMethod(quote string) bool {
	capitals := strings.FieldsFunc(quote, func(r rune) bool { return r < 'A' || r > 'Z' })
	return wording.Among("POST PUT PATCH DELETE OPTIONS", capitals...) || wording.Says(quote, "websocket websockets grpc")
}

// isConditional reports whether the claim is about some requests only, which ours may not be among.
func isConditional(quote string) bool {
	prose := slices.DeleteFunc(strings.Fields(quote), func(field string) bool { return strings.Contains(field, "/") })
	said := wording.Words(strings.Join(prose, " "))
	// An "after" that comes first, or leads to a piece of work, tells only when the work was done.
	after := slices.Index(said, "after")
	return namesMethod(quote) || after > 0 && !wording.Among("deploy deploying deployment fix merge push rebuild redeploy release restart", said[after:]...) ||
		wording.Among("admins bad expired if invalid logged mobile outside signed unless when wrong", said...)
}
