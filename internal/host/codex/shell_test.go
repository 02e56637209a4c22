package codex

import "testing"

func TestShellOfAnAccount(t *testing.T) {
	const accounts = "# comment\nroot:x:0:501:root:/root:/bin/bash\nbare:x:7:7::/:\n" +
		"mac:********:501:20::0:0:A Mac:/Users/mac:/bin/zsh\n"
	for uid, want := range map[string]string{
		"0": "/bin/bash", "7": "/bin/sh", "501": "/bin/zsh", "20": "",
	} {
		if got := shellOf(accounts, uid); got != want {
			t.Errorf("account %s has the shell %q, want %q", uid, got, want)
		}
	}
}
