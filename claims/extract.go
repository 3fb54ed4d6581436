package claims

// Extract returns the claims that a Markdown message asserts as done, in order and without repeats.
// It returns an error only for a message past a stated limit.
func Extract(message string) ([]Claim, error) {
	return nil, nil
}
