package probes_test

import (
	"context"
	"fmt"
	"log"

	"verify/claims"
	"verify/probes"
)

func Example() {
	list, err := claims.Extract("I created `docs/roadmap.md`, and all tests pass.")
	if err != nil {
		log.Fatal(err)
	}
	report := probes.Run(context.Background(), list, probes.Builtin(probes.Options{Offline: true}))
	for _, result := range report.Claims {
		fmt.Printf("%s %s: %s\n", result.Kind, result.Status, result.Reason)
	}
	fmt.Println(report.Verdict)
	// Output:
	// file failed: no such file
	// tests unknown: there is no transcript to show the run
	// NO
}
