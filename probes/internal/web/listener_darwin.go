package web

import (
	"context"
	"os/exec"
	"strconv"
	"strings"
)

// listeners returns the processes that listen on a TCP port, as far as this user may see them.
func listeners(ctx context.Context, port int) []process {
	output := func(program string, args ...string) string {
		out, _ := exec.CommandContext(ctx, program, args...).Output() // lsof exits 1 when it finds nothing
		return string(out)
	}
	const lsof = "/usr/sbin/lsof"
	var found []process
	for pid := range strings.FieldsSeq(output(lsof, "-nPt", "-iTCP:"+strconv.Itoa(port), "-sTCP:LISTEN")) {
		p := process{id: pid, args: output("/bin/ps", "-ww", "-o", "args=", "-p", pid)}
		// With -F each line is one field, after a letter that names it.
		for line := range strings.SplitSeq(output(lsof, "-a", "-p", pid, "-d", "cwd", "-Fcn"), "\n") {
			if name, ok := strings.CutPrefix(line, "c"); ok {
				p.name = name
			} else if dir, ok := strings.CutPrefix(line, "n"); ok {
				p.dir = dir
			}
		}
		found = append(found, p)
	}
	return found
}
