package claims

import (
	"path"
	"strings"
)

// branches finds branches said to be created, merged or deleted.
func (r *reader) branches(c *clause) {
	called := c.speaksOfBranches()
	if !called && !c.toks.hasForm(githubURL, slug) && c.act() != merged && c.frame.act != merged {
		return
	}
	for i, t := range c.toks {
		remote, name := splitRemote(c.branchAt(i))
		if name == "" {
			continue
		}
		expect, ok := c.noun(i).branchState(called || t.looksLikeBranch(), r.reports(c))
		if !ok || (remote != "" || trunks.has(name)) && expect.State != Deleted && expect.Into == "" || trunks.has(name) && expect.State != Merged {
			continue
		}
		if remote != "" && expect.State != Merged {
			expect.Place = Remote
		}
		expect.Link, expect.Repo = t.url(), t.github().repo
		r.claim(c, Branch, name, expect)
	}
}

// speaksOfBranches reports whether the names in a clause are branches: it says so, or they are deleted here or on a remote.
func (c *clause) speaksOfBranches() bool {
	return c.toks.has("branch branches branched") || c.head < 0 && c.frame.topic == Branch || c.act() == deleted && c.toks.has("origin remote remotely")
}

func (t token) looksLikeBranch() bool {
	prefix, _, _ := strings.Cut(t.text, "/")
	return t.form == slug && (branchPrefixes.has(prefix) || remoteNames.has(prefix))
}

// branchState returns what is claimed of a name. Unless it is called a branch, it must look like one and be merged.
func (n noun) branchState(called, report bool) (Expect, bool) {
	c := n.clause
	expect := Expect{State: Created, Place: placeIn(c.toks)}
	switch {
	case (n.deed == merged || n.verb == "folded") && n.isDirect():
		return n.mergeState(called)
	case n.deed == live && n.form == githubURL:
		return Expect{}, n.isDirect()
	case !called:
		return expect, false
	case n.before().hasPair("new", "branch"):
		return expect, (n.deed.isDeed() || n.holdsWork()) && !n.via("from off")
	case n.verb == "branched", n.verb == "renamed":
		return expect, n.via("as to into")
	case n.holdsWork() && !c.saysOnRemote(), n.isLabelledBranch():
		return Expect{}, report
	case n.deed == deleted, n.verb == "cleaned" && n.isCalled("branch") && c.frame.report:
		expect.State = Deleted
		return expect, n.isDirect() && (!n.after().hasPair("from", "the a") || n.after().has(remotes))
	}
	return expect, n.isDirect() && n.isMade()
}

// mergeTarget returns the branch that this one is said to be merged into.
func (n noun) mergeTarget() string {
	for i := n.i + 1; i < len(n.clause.toks); i++ {
		if _, name := splitRemote(n.clause.branchAt(i)); name != "" && n.clause.noun(i).via("into to → in on") {
			return name
		}
	}
	return ""
}

// branchAt returns the token at i if it could be a branch's name. The less it looks like one, the more its neighbours must say.
func (c *clause) branchAt(i int) string {
	t, before, after := c.toks.at(i), c.toks.at(i-1), c.toks.at(i+1)
	named := before.in("branch branches") || before.in(", called named") && c.toks.at(i-2).key == "branch"
	called, ok := named || after.key == "branch", false
	switch t.form {
	case githubURL:
		if link := t.github(); link.kind == Branch {
			return link.id
		}
	case slug:
		ok = !only(t.text[:1], "@~") && (t.code || called || before.in("to into on") || before.act != none || t.looksLikeBranch())
	case filePath:
		ok = t.code && called || c.isListedBranch(t)
	case literal:
		ok = t.isRefName() && (called || c.isBranchLiteral(i))
	case word:
		ok = c.isBranchWord(i, named, called)
	default:
	}
	if !ok {
		return ""
	}
	return t.text
}

// isListedBranch reports whether a name like a path, such as backport/1.x, stands in a list of branches.
func (c *clause) isListedBranch(t token) bool {
	return c.head < 0 && c.frame.topic == Branch && !t.isFolder() && !isFileName(path.Base(t.text))
}

func (t token) isRefName() bool {
	return only(t.text, letters+digits+"-_.") && t.text != "HEAD" && !remoteNames.has(t.text)
}

// isBranchLiteral reports whether the code at i is a branch, although nothing calls it one: "pushed `fix-tax`".
func (c *clause) isBranchLiteral(i int) bool {
	name, before := c.toks[i].text, c.toks.at(i-1)
	return trunks.has(name) || before.key == "to" || before.key == "into" && c.act() == merged || before.act != none && strings.Contains(name, "-")
}

// isBranchWord reports whether the plain word at i is a branch: "to main", "branch fix-tax", "created branch hotfix from main".
func (c *clause) isBranchWord(i int, named, called bool) bool {
	t, before, after := c.toks.at(i), c.toks.at(i-1), c.toks.at(i+1)
	switch {
	case trunks.has(t.text):
		return called || !after.isContent() && !before.in(articles)
	case !t.isNoun():
		return false
	case strings.Contains(t.key, "-"):
		return named || c.act() == pushed && before.key == "to" && !after.isContent()
	}
	return named && c.toks.at(i-2).act == created && after.in("from off")
}

// splitRemote takes the remote's name off a branch such as origin/main.
func splitRemote(branch string) (remote, name string) {
	if remote, name, ok := strings.Cut(branch, "/"); ok && remoteNames.has(remote) {
		return remote, name
	}
	return "", branch
}

// placeIn returns where the words put a branch or tag. Of both places, the remote is the one that others rely on.
func placeIn(ts tokens) Place {
	switch {
	case ts.has("remote remotely origin github"):
		return Remote
	case ts.has("local locally"):
		return Local
	}
	return ""
}

// mergeState reads a name that is said to be merged.
func (n noun) mergeState(called bool) (Expect, bool) {
	into := n.mergeTarget()
	known := called || n.form == slug || trunks.has(into) || trunks.has(n.text)
	return Expect{State: Merged, Into: into}, known && !n.clause.toks.hasForm(ticket, filePath) && (n.deed == merged || into != "")
}

// isLabelledBranch reports whether the name is that of "Branch: fix/tax" in a report.
func (n noun) isLabelledBranch() bool {
	c := n.clause
	return n.isLabel() && c.frame.report && c.label() != nil && c.label().toks.all("branch")
}
