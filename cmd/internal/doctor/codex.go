package doctor

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"verify/probes/finding"
)

// codexTrust asks Codex itself, since its trust rests on a hash of the hook that only it can make.
func codexTrust(ctx context.Context, root, file string) finding.Finding {
	hooks, err := codexHooks(ctx, root)
	if err != nil {
		return finding.Unknownf("codex couldn't be asked whether it trusts the hook: %v", err)
	}
	for _, hook := range hooks {
		ours := hook.Get("eventName").Str == "stop" && strings.Contains(hook.Get("command").Str, "verify")
		if !ours || resolve(hook.Get("sourcePath").Str) != resolve(file) {
			continue
		}
		switch status := hook.Get("trustStatus").Str; {
		case !hook.Get("enabled").Bool():
			return finding.Failedf("the hook is disabled in Codex")
		case status != "trusted" && status != "managed":
			return finding.Failedf("Codex holds the hook to be %s, and skips it", status)
		}
		return finding.Verifiedf("Codex trusts the hook")
	}
	return finding.Failedf("Codex doesn't load the hook, as in a folder that it doesn't trust")
}

func resolve(path string) string {
	target, _ := filepath.EvalSymlinks(path) // empty for what is gone
	return target
}

// codexHooks returns what the method hooks/list of `codex app-server` says of a folder.
func codexHooks(ctx context.Context, dir string) ([]gjson.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "codex", "app-server")
	cmd.WaitDelay = time.Second
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return nil, err
	}
	defer func() {
		in.Close() // which ends the server
		_ = cmd.Wait()
	}()
	context.AfterFunc(ctx, func() { out.Close() }) // its launcher's child may hold the pipe

	fmt.Fprintf(in, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"verify","version":"1"}}}
{"method":"initialized"}
{"id":2,"method":"hooks/list","params":{"cwds":[%s]}}
`, gjson.AppendJSONString(nil, dir))
	lines := bufio.NewScanner(out)
	lines.Buffer(nil, 4<<20)
	for lines.Scan() {
		if reply := gjson.Parse(lines.Text()); reply.Get("id").Int() == 2 {
			if problem := reply.Get("error.message"); problem.Exists() {
				return nil, errors.New(problem.Str)
			}
			return reply.Get("result.data.0.hooks").Array(), nil
		}
	}
	return nil, errors.New("it gave no answer")
}
