package transcript

// codexReview reads the verdict with which a Codex review ends. Its findings are about someone else's work,
// so only its explanation is the agent's report.
type codexReview struct{ *reader }

func isCodexReview(row value) bool {
	return row.get("findings").exists() && row.get("overall_explanation").opens('"')
}

func (c codexReview) row(row value) {
	c.said(Stamp{}, row, value{}, row.get("overall_explanation").str())
	c.gap(Stamp{}, noToolCalls)
}
