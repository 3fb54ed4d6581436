package transcript

import (
	"path"
	"strings"
)

// A role is what a tool does. Clients name their tools differently, but never one name for two roles.
type role uint8

const (
	other role = iota
	passive
	runsShell
	write
	modify
	remove
	patch
	delegate
)

func roleOf(tool string) role {
	switch tool {
	case "Bash", "PowerShell", "Shell", "bash", "powershell", "run_shell_command", "run_terminal_cmd":
		return runsShell
	case "Write", "write", "write_file", "create":
		return write
	case "Edit", "MultiEdit", "NotebookEdit", "StrReplace", "EditNotebook", "edit", "multiedit", "replace":
		return modify
	case "Delete":
		return remove
	case "apply_patch", "ApplyPatch", "patch":
		return patch
	case "Agent", "Task", "Workflow", "task", "invoke_agent", "delegate_to_agent", "generalist",
		"spawn_agent", "wait_agent", "followup_task", "send_input":
		return delegate
	case "Read", "ReadFile", "NotebookRead", "Grep", "Glob", "LS", "LSP", "SemanticSearch", "WebFetch", "WebSearch", "ToolSearch",
		"TodoWrite", "TodoRead", "TaskCreate", "TaskUpdate", "TaskGet", "TaskList", "TaskOutput", "TaskStop", "BashOutput",
		"KillShell", "KillBash", "TeamCreate", "TeamDelete", "SendMessage", "Skill", "SlashCommand", "AskUserQuestion",
		"AskQuestion", "EnterPlanMode", "ExitPlanMode", "CreatePlan", "EnterWorktree", "ExitWorktree", "CronCreate",
		"CronDelete", "CronList", "ScheduleWakeup", "ReportFindings", "StructuredOutput",
		"update_plan", "view_image", "list_agents", "send_message", "close_agent", "request_user_input", "list_dir", "grep_files",
		"read_file", "read_many_files", "list_directory", "glob", "grep", "grep_search", "search_file_content", "web_fetch",
		"google_web_search", "write_todos", "save_memory", "activate_skill", "ask_user", "update_topic", "enter_plan_mode",
		"exit_plan_mode", "codebase_investigator", "complete_task",
		"view", "rg", "report_intent", "update_todo", "list_bash", "web_search", "task_complete", "skill", "store_memory",
		"read", "list", "todowrite", "todoread", "webfetch", "websearch", "question":
		return passive
	}
	return other
}

// The reasons for a [Gap] that several formats give.
const (
	unseenSubagent = "a subagent's work is not in the transcript"
	earlierHistory = "the session continues one that is not in the transcript"
	noToolCalls    = "this output format holds no tool calls"
)

// used notes a call of a tool.
func (r *reader) used(at Stamp, tool string, args value, o outcome) {
	r.working(at.Agent)
	switch roleOf(tool) {
	case runsShell:
		r.emit(r.followed(o).command(at.in(args.first("workdir", "dir_path", "directory", "working_directory").str()), args.get("command").str()))
	case write:
		r.edited(at, Write, args, o)
	case modify:
		r.edited(at, Modify, args, o)
	case remove:
		r.edited(at, Delete, args, o)
	case patch:
		r.patched(at, args, o.failed, func(args value) string { return args.str() + args.first("input", "patch", "patchText").str() })
	case delegate:
		if o.ending != Refused {
			r.gap(at, unseenSubagent)
		}
	case other:
		r.emit(&Call{at, tool, o.text()})
	case passive:
	}
}

func (r *reader) edited(at Stamp, op Op, args value, o outcome) {
	file := args.first("file_path", "filePath", "path", "notebook_path", "target_notebook").str()
	place := args.span()
	r.emit(&Edit{Stamp: at, Path: resolve(at.Dir, file), Op: op, Failed: o.failed, Existed: o.existed, Change: func() (before, after string) {
		args := r.load(place)
		var olds, news []string
		for _, edit := range append(args.get("edits").children(), args) {
			from := edit.first("old_string", "oldString", "old_str")
			to := edit.first("new_string", "newString", "new_str", "new_source", "content", "contents", "file_text")
			if from.exists() || to.exists() {
				olds, news = append(olds, from.str()), append(news, to.str())
			}
		}
		return strings.Join(olds, "\n"), strings.Join(news, "\n")
	}})
}

// resolve makes a path absolute if it can. The record may come from another operating system.
func resolve(dir, file string) string {
	switch {
	case file == "" || dir == "" || hasAnyPrefix(file, "/", `\`, "~") || len(file) > 1 && file[1] == ':':
		return file
	case strings.Contains(dir, `\`) && dir[0] != '/':
		return strings.TrimSuffix(dir, `\`) + `\` + strings.ReplaceAll(path.Clean(file), "/", `\`)
	}
	return path.Join(dir, file)
}
