package claims

import "strings"

// branchAt returns the token at i if it could be a branch's name.
func (c *clause) branchAt(i int) string {
	t := c.toks.at(i)
	called := c.toks.at(i-1).in("branch branches") || c.toks.at(i+1).key == "branch" || c.toks.at(i-1).in(", called named") && c.toks.at(i-2).key == "branch"
	switch {
	case t.github().kind == Branch:
		return t.github().id
	case t.form == slug && t.text[0] != '@' && t.text[0] != '~' && (t.code || called || c.toks.at(i-1).in("to into on") || c.toks.at(i-1).act != none):
		return t.text
	case t.form == filePath && called && t.code:
		return t.text
	case t.form == literal && only(t.text, letters+digits+"-_.") && t.text != "HEAD" && !remoteNames.has(t.text) && (called || trunks.has(t.text) || c.toks.at(i-1).key == "to" || strings.Contains(t.text, "-") && c.toks.at(i-1).act != none):
		return t.text
	case t.in(trunks) && (called || !c.toks.at(i+1).isContent() && !c.toks.at(i-1).in(articles)):
		return t.key
	case t.isContent() && t.act == none && strings.Contains(t.key, "-") && (called && c.toks.at(i+1).key != "branch" || c.act() == pushed && c.toks.at(i-1).key == "to" && !c.toks.at(i+1).isContent()):
		return t.text
	case t.isContent() && t.act == none && c.toks.at(i-1).key == "branch" && c.toks.at(i-2).act == created && c.toks.at(i+1).in("from off"):
		return t.text
	}
	return ""
}

// branches finds branches said to be created, merged or deleted.
func (r *reader) branches(c *clause) {
	called := c.toks.has("branch branches") || c.head < 0 && c.frame.topic == Branch
	if !called && c.act() != merged && c.frame.act != merged && !c.toks.hasForm(githubURL) {
		return
	}
	for i, t := range c.toks {
		name := c.branchAt(i)
		if name == "" {
			continue
		}
		tie := c.tie(i)
		expect := Expect{Link: t.url(), Repo: t.github().repo, Place: placeIn(c.toks)}
		if remote, rest, _ := strings.Cut(name, "/"); remoteNames.has(remote) {
			name, expect.Place = rest, Remote
		}
		switch isNew := c.toks[:i].hasPair("new", "branch") && tie.act.isDeed() && !words("from off").has(tie.prep); {
		case trunks.has(name) && (tie.act != merged || c.mergeTarget(i) == ""):
			continue
		case isNew, tie.prep == "" && tie.act.is(created, opened) || tie.verb == "cut" && tie.prep == "":
			expect.State = Created
		case tie.prep != "":
			continue
		case tie.act == deleted:
			expect.State = Deleted
		case tie.act == merged && (called || t.form == slug || c.mergeTarget(i) != "") && !c.toks.hasForm(ticket, filePath):
			expect.State, expect.Into = Merged, c.mergeTarget(i)
			if !called && t.form != slug && !trunks.has(expect.Into) || expect.Place == Remote && expect.Into == "" {
				continue
			}
			expect.Place = ""
		case tie.act == live && t.form == githubURL:
		default:
			continue
		}
		r.claim(c, Branch, name, expect)
	}
}

// mergeTarget returns the branch that the one at i is said to be merged into.
func (c *clause) mergeTarget(i int) string {
	for j := i + 1; j < len(c.toks); j++ {
		if name := c.branchAt(j); name != "" && words("into to →").has(c.tie(j).prep) {
			return strings.TrimPrefix(name, "origin/")
		}
	}
	return ""
}

// placeIn returns where the words put a branch or tag, if they name just one place.
func placeIn(ts tokens) Place {
	switch local, remote := ts.has("local locally"), ts.has("remote remotely origin github"); {
	case local && !remote:
		return Local
	case remote && !local:
		return Remote
	}
	return ""
}

// tags finds tags said to be made or deleted.
func (r *reader) tags(c *clause) {
	called := c.toks.has("tag tags") || c.head < 0 && c.frame.topic == Tag
	if !called && c.act() != tagged && c.frame.act != tagged {
		return
	}
	for i, t := range c.toks {
		if t.form != version && (t.form != slug && t.form != literal && t.form != pinned || !strings.ContainsAny(t.text, digits) || !strings.Contains(t.text, ".") || strings.Contains(t.text, " ")) {
			continue
		}
		tie := c.tie(i)
		expect := Expect{Place: placeIn(c.toks), SHA: c.toks[i:].first(hash).text, Implied: t.form == version && t.text[0] != 'v' && !t.code}
		switch {
		case tie.prep != "" && tie.prep != "as", c.toks.has("image images docker container"):
			continue
		case tie.act == deleted:
			expect.State = Deleted
		case !tie.act.is(tagged, created, added) && tie.verb != "cut" && (c.head >= 0 || !r.worked && !c.frame.work):
			continue
		}
		r.claim(c, Tag, t.text, expect)
	}
}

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
