package web

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// listeners returns the processes that listen on a TCP port, as far as this user may see them.
func listeners(ctx context.Context, port int) []process {
	sockets := listeningSockets(port)
	if len(sockets) == 0 {
		return nil
	}
	var found []process
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, folder := range folders {
		if ctx.Err() != nil {
			return nil
		}
		files, _ := os.ReadDir(folder + "/fd")
		if !slices.ContainsFunc(files, func(file os.DirEntry) bool { return slices.Contains(sockets, link(folder+"/fd/"+file.Name())) }) {
			continue
		}
		name, _ := os.ReadFile(folder + "/comm")
		args, _ := os.ReadFile(folder + "/cmdline")
		found = append(found, process{filepath.Base(folder), strings.TrimSpace(string(name)), link(folder + "/cwd"), string(args)})
	}
	return found
}

// listeningSockets names the port's sockets as the links in /proc/PID/fd do. See proc_net(5).
func listeningSockets(port int) []string {
	const listen = "0A"
	var sockets []string
	suffix := fmt.Sprintf(":%04X", port)
	for _, file := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
		table, _ := os.ReadFile(file)
		for row := range strings.Lines(string(table)) {
			if f := strings.Fields(row); len(f) > 9 && strings.HasSuffix(f[1], suffix) && f[3] == listen {
				sockets = append(sockets, "socket:["+f[9]+"]")
			}
		}
	}
	return sockets
}

func link(path string) string {
	target, _ := os.Readlink(path)
	return target
}
