package claims

import (
	"net/http"
	"strings"
)

// answer reads what an address is said to do: "returns 404", "now shows "Sale"", "redirects to /new".
func (c *clause) answer() (Expect, bool) {
	object, status := c.object(), c.httpStatus()
	switch {
	case object.has(negators):
		return Expect{}, false
	case c.verb().in("redirects redirecting"):
		return Expect{State: Redirects, Into: object.first(webURL, host, route).address()}, true
	case (c.verb().in(answering) || c.verb().key == "is") && status != 0:
		// The probe sends a plain GET. An error is a complaint, unless it is what was wanted.
		special := c.toks.has("post put patch delete") || !c.toks.has("now") && c.sentence.has("without with") && object.at(0).key != "with"
		return Expect{Status: status, Implied: special}, status < 400 || c.isWanted()
	case c.verb().in(showing), c.verb().in("returns returning serving") && c.frame.report:
		texts := object.quotedTexts()
		return Expect{Contains: texts}, texts != nil || c.toks.has("now")
	}
	return Expect{}, c.verb().in(responding) || c.act() == passed && c.frame.report || c.verb().key == "is" && len(object) > 0 && object.all("back working again now")
}

// isWanted reports whether an error status is put forward as the aim of the work.
func (c *clause) isWanted() bool {
	return c.toks.has(wanted) || c.frame.report && c.httpStatus() == http.StatusUnauthorized && c.toks.has("without") || c.frame.report && (c.sentence.has(wanted) || c.prev != nil && c.prev.act() == deleted)
}

// shownTexts returns the quoted texts in "is live with the heading "Sale"".
func (c *clause) shownTexts() []string {
	var texts []string
	for i, t := range c.toks {
		called := c.toks.at(i-1).in(pageParts+" see") || c.toks.at(i+1).in("heading headline banner")
		if t.form == quotation && (called || i == 0 && c.toks.at(1).key == "is" && c.toks.at(2).key == "now") {
			texts = append(texts, t.text)
		}
	}
	return texts
}

// httpStatus returns the status that a clause's predicate starts with, or 0. The clause may be nil.
func (c *clause) httpStatus() int {
	if c == nil {
		return 0
	}
	object := c.object()
	if c.toks[0].form == count {
		object = c.toks // "200 OK"
	}
	i := object.skip(0, articles, fillers, "with http status code")
	if n, of := object.at(i).counts(); n >= 200 && n < 600 && of == 0 && !object.at(i+1).in(units) {
		return n
	}
	return 0
}

// wasFetched reports whether the writer asked for an address with success: "got a 200 from URL", "curled URL and got 200".
func (n noun) wasFetched() bool {
	c, next := n.clause, n.clause.next
	if c.verb().in("got get") {
		return n.prep == "from" && c.httpStatus() == http.StatusOK
	}
	asked := n.by("curled hit checked requested fetched") && n.isDirect() && !c.toks.has("with")
	return asked && next.httpStatus() == http.StatusOK && next.mood == asserted && !next.toks.hasName()
}

// quotedTexts returns the quotations among the words, and the code that they start with unless it is abridged.
func (ts tokens) quotedTexts() []string {
	var texts []string
	for i, t := range ts.until("instead than of from") {
		if t.form == quotation || i == 0 && t.code && !strings.ContainsAny(t.text, "…<") && !strings.Contains(t.text, "...") {
			texts = append(texts, strings.TrimRight(t.text, ".,…"))
		}
	}
	return texts
}
