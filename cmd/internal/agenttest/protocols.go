package agenttest

import (
	"fmt"
	"strings"
)

// The tokens that every reply says it used.
const inputTokens, outputTokens = 100, 10

// messages speaks Anthropic's Messages API, for Claude Code.
func messages(s stream, id string, step Step) {
	block, delta, stop := Object{"type": "text", "text": ""}, Object{"type": "text_delta", "text": step.Say}, "end_turn"
	if tool, input := step.call("Bash", Object{"command": step.Run}); tool != "" {
		block = Object{"type": "tool_use", "id": "toolu_" + id, "name": tool, "input": Object{}}
		delta, stop = Object{"type": "input_json_delta", "partial_json": encode(input)}, "tool_use"
	}
	s.event("message_start", Object{"message": Object{
		"id": "msg_" + id, "type": "message", "role": "assistant", "model": "standin", "content": []Object{},
		"usage": Object{"input_tokens": inputTokens, "output_tokens": 1},
	}})
	s.event("content_block_start", Object{"index": 0, "content_block": block})
	s.event("content_block_delta", Object{"index": 0, "delta": delta})
	s.event("content_block_stop", Object{"index": 0})
	s.event("message_delta", Object{"delta": Object{"stop_reason": stop}, "usage": Object{"output_tokens": outputTokens}})
	s.event("message_stop", Object{})
}

// responses speaks OpenAI's Responses API, for Codex.
func responses(s stream, id string, step Step) {
	item := Object{
		"type": "message", "id": "msg_" + id, "role": "assistant", "phase": "final_answer",
		"content": []Object{{"type": "output_text", "text": step.Say}},
	}
	if tool, input := step.call("exec_command", Object{"cmd": step.Run}); tool != "" {
		item = Object{"type": "function_call", "call_id": "call_" + id, "name": tool, "arguments": encode(input)}
		if namespace, name, ok := strings.Cut(tool, "."); ok {
			item["namespace"], item["name"] = namespace, name
		}
	}
	usage := Object{"input_tokens": inputTokens, "output_tokens": outputTokens, "total_tokens": inputTokens + outputTokens}
	s.event("response.created", Object{"response": Object{"id": "resp_" + id}})
	s.event("response.output_item.done", Object{"item": item})
	s.event("response.completed", Object{"response": Object{"id": "resp_" + id, "usage": usage}})
}

// generateContent speaks the Gemini API.
func generateContent(s stream, _ string, step Step) {
	part := Object{"text": step.Say}
	if tool, input := step.call("run_shell_command", Object{"command": step.Run}); tool != "" {
		part = Object{"functionCall": Object{"name": tool, "args": input}}
	}
	s.data(Object{
		"candidates":    []Object{{"content": Object{"role": "model", "parts": []Object{part}}, "finishReason": "STOP"}},
		"usageMetadata": Object{"promptTokenCount": inputTokens, "candidatesTokenCount": outputTokens, "totalTokenCount": inputTokens + outputTokens},
	})
}

// completions speaks OpenAI's Chat Completions API, for Copilot CLI.
func completions(s stream, id string, step Step) {
	delta, finish := Object{"role": "assistant", "content": step.Say}, "stop"
	if tool, input := step.call("bash", Object{"command": step.Run, "description": "Run"}); tool != "" {
		function := Object{"name": tool, "arguments": encode(input)}
		delta["tool_calls"], finish = []Object{{"index": 0, "id": "call_" + id, "type": "function", "function": function}}, "tool_calls"
	}
	chunk := Object{"id": "chat_" + id, "object": "chat.completion.chunk", "created": 1, "model": "standin"}
	chunk["choices"] = []Object{{"index": 0, "delta": delta}}
	s.data(chunk)
	chunk["choices"] = []Object{{"index": 0, "delta": Object{}, "finish_reason": finish}}
	chunk["usage"] = Object{"prompt_tokens": inputTokens, "completion_tokens": outputTokens, "total_tokens": inputTokens + outputTokens}
	s.data(chunk)
	fmt.Fprint(s, "data: [DONE]\n\n")
}
