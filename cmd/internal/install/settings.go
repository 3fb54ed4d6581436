package install

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tailscale/hujson"
)

// Add returns the change that puts the hook into a settings file.
// A command of the user's own that runs `verify hook` counts as the hook, and is left alone.
func (c Client) Add(path string, h Hook) (Change, error) {
	change, d, err := openSettings(path)
	if err != nil {
		return change, err
	}
	if !c.grouped && find(d.root, "version") == nil {
		err = d.add(d.root, member{"version", int64(1)})
	}
	for _, event := range c.Events {
		if err == nil {
			err = c.addTo(d, event, h)
		}
	}
	change.new = d.text
	return change, untouched(path, err)
}

func (c Client) addTo(d *document, event string, h Hook) error {
	entry := c.handler(event, h)
	if len(handlers(d, event)) > 0 {
		return update(d, event, entry)
	}
	if c.grouped {
		entry = object{{"hooks", []object{entry}}}
	}
	hooks, list := find(d.root, "hooks"), find(d.root, "hooks", event)
	switch {
	case hooks == nil:
		return d.add(d.root, member{"hooks", object{{event, []object{entry}}}})
	case hooks.Value.Kind() != '{':
		return fmt.Errorf(`line %d: "hooks" is not an object`, d.line(hooks))
	case list == nil:
		return d.add(hooks, member{event, []object{entry}})
	case list.Value.Kind() != '[':
		return fmt.Errorf("line %d: %q is not a list", d.line(list), event)
	}
	return d.add(list, member{value: entry})
}

// update brings an installed handler up to date. It keeps members that the user added, and a timeout that they raised.
func update(d *document, event string, entry object) error {
	for _, m := range entry {
		h := handlers(d, event)[0]
		old := literal(find(h.node(), m.name))
		timeout, isTimeout := m.value.(int64)
		if !isOurs(h.command) || m.value == old.String() || isTimeout && old.Int() >= timeout {
			continue
		}
		if err := d.set(h.node(), m); err != nil {
			return err
		}
	}
	return nil
}

// Remove returns the change that takes the hook out of a settings file, with whatever held nothing else.
func (c Client) Remove(path string) (Change, error) {
	change, d, err := openSettings(path)
	if err != nil {
		return change, err
	}
	before := d.text
	for _, event := range c.Events {
		for {
			list := handlers(d, event)
			i := slices.IndexFunc(list, func(h handler) bool { return isOurs(h.command) })
			if i < 0 {
				break
			}
			if err := d.remove(list[i].outermost(d)); err != nil {
				return change, untouched(path, err)
			}
		}
	}
	switch left := strings.Join(strings.Fields(d.text), ""); {
	case d.text == before:
		change.marked = false // the file is none of our business
	case left == "{}" || !c.grouped && left == `{"version":1}`:
		change.new, change.useless = d.text, true
	default:
		change.new = d.text
	}
	return change, nil
}

// An Entry describes an installed hook.
type Entry struct {
	Watch   bool
	Custom  bool          // the command is the user's own
	Refused string        // what in the file keeps the client from reading it, if anything
	Timeout time.Duration // zero for the client's default
}

// Installed returns the hook that a settings file has for the end of a turn, or nil.
func (c Client) Installed(path string) (*Entry, error) {
	file, d, err := openSettings(path)
	if err != nil {
		return nil, err
	}
	list := handlers(d, c.Events[0])
	if len(list) == 0 {
		return nil, nil
	}
	h := list[0]
	return &Entry{
		Watch:   strings.Contains(h.command, "--watch"),
		Custom:  !isOurs(h.command),
		Refused: c.refuses(file),
		Timeout: time.Duration(literal(find(h.node(), c.timeoutKey)).Int()) * c.timeUnit,
	}, nil
}

// A handler is an entry that runs `verify hook`.
type handler struct {
	path    []*hujson.Value // from the root down to the entry
	command string
}

func (h handler) node() *hujson.Value { return h.path[len(h.path)-1] }

// outermost returns the largest node that holds only the handler, and that node's parent.
func (h handler) outermost(d *document) (parent, node *hujson.Value) {
	i := len(h.path) - 1
	for ; i > 1; i-- {
		outer, inner := h.path[i-1], h.path[i]
		around := d.text[outer.StartOffset:inner.StartOffset] + d.text[inner.EndOffset:outer.EndOffset]
		others := slices.DeleteFunc(children(outer), func(c child) bool { return c.name == "matcher" })
		if len(others) > 1 || strings.Contains(around, "/") { // a comment
			break
		}
	}
	return h.path[i-1], h.path[i]
}

func handlers(d *document, event string) (list []handler) {
	var walk func(path []*hujson.Value)
	walk = func(path []*hujson.Value) {
		for _, entry := range children(path[len(path)-1]) {
			path := append(slices.Clone(path), entry.Value)
			command := literal(find(entry.Value, "command")).String() + literal(find(entry.Value, "bash")).String()
			if callsHook(command) {
				list = append(list, handler{path, command})
			} else if group := find(entry.Value, "hooks"); group != nil {
				walk(append(path, group))
			}
		}
	}
	walk([]*hujson.Value{d.root, find(d.root, "hooks"), find(d.root, "hooks", event)})
	return list
}

// callsHook reports whether a command line runs `verify hook`, under any path.
func callsHook(command string) bool {
	words := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(space+`"'/\;&|(){}`, r) })
	for i := 1; i < len(words); i++ {
		if words[i] == "hook" && strings.TrimSuffix(words[i-1], ".exe") == "verify" {
			return true
		}
	}
	return false
}

func openSettings(path string) (Change, *document, error) {
	change, err := open(path, 0o644)
	if err != nil {
		return change, nil, err
	}
	d, err := parseDocument(change.old)
	return change, d, untouched(path, err)
}

func untouched(path string, err error) error {
	if err != nil {
		return fmt.Errorf("%s: %w; the file was left as it is", path, err)
	}
	return nil
}
