package transcript_test

import (
	"fmt"
	"log"

	"verify/transcript"
)

// This finds the last command that failed.
func Example() {
	session, err := transcript.Open("testdata/samples/codex/basic/rollout.jsonl")
	if err != nil {
		log.Fatal(err)
	}
	defer session.Close()

	fmt.Printf("%s said: %s\n", session.Client, session.LastMessage().Text)
	for event := range session.History() {
		if command, ok := event.(*transcript.Command); ok && command.Exit != 0 {
			output, _ := command.Output()
			fmt.Printf("$ %s\n%s", command.Script, output)
			break
		}
	}
	// Output:
	// codex said: I ran ./test.sh again: 1 passed, 0 failed.
	// $ ./test.sh
	// not ok 1 - total
	// expected 5, got -1
	// 0 passed, 1 failed
}
