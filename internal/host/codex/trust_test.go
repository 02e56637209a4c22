package codex

import (
	"fmt"
	"strings"
	"testing"

	"hookmux/internal/host/settings"
)

// The expectations start the digests that client 0.177.3 listed.
func TestTrustHashIsTheClients(t *testing.T) {
	const full = `,"timeout":3600,"onFailure":"block","statusMessage":"hookmux","additionalContextLimit":0`
	for _, c := range []struct{ event, group, members, want string }{
		{"PreToolUse", ``, ``, "a7de97b60e1412f8"},
		{"PreToolUse", `"matcher":"x",`, ``, "4eca37a3fab64cea"},
		{"PreToolUse", `"matcher":"x",`, full, "ef9de054af86d482"},
		{"PreToolUse", `"matcher":"",`, `,"timeout":0`, "e47413aa9fe8506b"},
		{"PreToolUse", `"matcher":"",`, `,"timeout":null,"statusMessage":null`, "189a2dab8752eb65"},
		{"PreToolUse", `"matcher":"",`, `,"async":true`, "6894977fd04219c0"},
		{"PreToolUse", `"matcher":"",`, `,"onFailure":"continue"`, "6a74069dbf58f17b"},
		{"PermissionRequest", `"matcher":"x",`, full, "055cd622c2daba17"},
		{"UserPromptSubmit", `"matcher":"x",`, full, "20827460c3c33fde"},
		{"Stop", `"matcher":"x",`, full, "d54e6738d6cde58a"},
		{"SubagentStop", `"matcher":"x",`, ``, "e3fc7dca32355d85"},
		{"SessionEnd", `"matcher":"x",`, ``, "e4ea5972759d7684"},
		{"Interrupt", `"matcher":"x",`, full, "e8dd99ad47142357"},
		{"PreModelRequest", `"matcher":"x",`, ``, "2bcf04118419bd6f"},
	} {
		const format = `{"hooks":{%q:[{%s"hooks":[{"type":"command","command":"true"%s}]}]}}`
		f, err := layout.Parse(settings.Place{}, "f", fmt.Sprintf(format, c.event, c.group, c.members))
		if err != nil {
			t.Fatal(err)
		}
		if got := trustHash(f.Handlers()[0]); !strings.HasPrefix(got, "sha256:"+c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
