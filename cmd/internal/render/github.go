package render

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"verify/probes"
	"verify/probes/finding"
)

// GitHub writes the text report and an annotation for each claim that isn't verified,
// and adds the Markdown report to the job summary if there is one.
func GitHub(w io.Writer, r probes.Report) error {
	return errors.Join(Text(w, r), annotate(w, r), addToJobSummary(r))
}

func annotate(w io.Writer, r probes.Report) error {
	// As the Actions toolkit escapes a workflow command's data and properties.
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	out := bufio.NewWriter(w)
	for _, result := range r.Claims {
		level := "warning"
		switch result.Status {
		case finding.Verified:
			continue
		case finding.Failed:
			level = "error"
		}
		heading := fmt.Sprintf("%s %s", result.Status, title(result))
		fmt.Fprintf(out, "::%s title=%s::%s\n", level, property.Replace(heading), data.Replace(explanation(result)))
	}
	if len(r.Claims) == 0 {
		fmt.Fprintf(out, "::warning title=verify::%s\n", Summary(r))
	}
	return out.Flush()
}

func addToJobSummary(r probes.Report) error {
	path := os.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return fmt.Errorf("job summary: %w", err)
	}
	return errors.Join(Markdown(file, r), file.Close())
}
