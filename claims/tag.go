package claims

import "strings"

// tags finds tags said to be made or deleted.
func (r *reader) tags(c *clause) {
	called := c.toks.has("tag tags") || c.frame.topic == Tag && (c.head < 0 || c.label() != nil)
	if !called && c.act() != tagged && c.frame.act != tagged || c.toks.has("image images docker container planned") {
		return
	}
	for n := range c.nouns(version, slug, literal, pinned) {
		if !n.isTagName() {
			continue
		}
		expect := Expect{Place: placeIn(c.toks), SHA: n.after().first(hash).text, Implied: n.isBareVersion()}
		switch {
		case n.deed == deleted:
			expect.State = Deleted
		case !n.isTagged() && (c.head >= 0 || !r.reports(c) || c.label() != nil && !c.label().toks.all("tag tags git release new", fillers)):
			continue
		}
		r.claim(c, Tag, n.text, expect)
	}
}

// isTagged reports whether a tag is said to be made, or to be there.
func (n noun) isTagged() bool {
	c := n.clause
	stands := c.frame.report && (c.verb().in(existing) || c.verb().key == "points") && !c.toks.has("still "+earlier)
	return n.deed.is(tagged, added) || n.isMade() || stands || n.by("put slapped stamped")
}

// isTagName reports whether the noun is what was tagged or tagged as, and has a version in it.
func (n noun) isTagName() bool {
	return (n.isDirect() || n.prep == "as" || n.prep == "with" && n.deed == tagged) && strings.ContainsAny(n.text, digits) && strings.Contains(n.text, ".") && !n.isCommand()
}

// isBareVersion reports whether the token is like 1.2.0, whose tag may well be v1.2.0.
func (t token) isBareVersion() bool { return t.form == version && t.text[0] != 'v' && !t.code }

// lastTag returns the tag that was claimed just before, for "and pushed the tag".
func (r *reader) lastTag() string {
	const reach = 4
	for i := len(r.found) - 1; i >= max(0, len(r.found)-reach); i-- {
		if r.found[i].Kind == Tag && r.found[i].Expect.State != Deleted {
			return r.found[i].Target
		}
	}
	return ""
}
