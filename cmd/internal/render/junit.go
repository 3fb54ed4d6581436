package render

import (
	"encoding/xml"
	"fmt"
	"io"

	"verify/probes"
	"verify/probes/finding"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes a test case for each claim. Unknown and pending ones are skipped tests.
func JUnit(w io.Writer, r probes.Report) error {
	suite := junitSuite{Name: "verify", Tests: len(r.Claims)}
	for _, result := range r.Claims {
		test := junitCase{Class: "verify." + string(result.Kind), Name: title(result)}
		outcome := &junitOutcome{Message: Line(result.Reason), Text: explanation(result)}
		switch result.Status {
		case finding.Verified:
			test.Output = outcome.Text
		case finding.Failed:
			test.Failure, suite.Failures = outcome, suite.Failures+1
		default:
			test.Skipped, suite.Skipped = outcome, suite.Skipped+1
		}
		suite.Cases = append(suite.Cases, test)
	}
	body, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, body)
	return err
}
