package install

import (
	"context"
	"strings"

	"hookmux/internal/state/backup"
	"hookmux/internal/sys/disk"
	"hookmux/internal/sys/git"
	"hookmux/internal/sys/paths"
)

// warnIfUnshared names those who get the settings file without the rule file.
func (p *Plan) warnIfUnshared(t *target, rules string) {
	name := p.sc.Show(rules)
	if !p.opts.Local && p.layout.Unshared(p.sc) {
		p.warn("git ignores %s, so a clone gets %s without the rules and scripts; add !%[1]s to .gitignore",
			name, t.Name)
	}
	file := disk.Resolve(t.Path)
	linked := file != paths.Join(disk.Resolve(paths.Dir(t.Path)), paths.Base(t.Path))
	if len(p.Moved) > 0 && linked && paths.Dir(file) != paths.Dir(disk.Resolve(rules)) {
		p.warn("%s is a link to %s; whoever else uses that file needs %s too, or loses the moved hooks",
			t.Name, file, name)
	}
}

// excludeFile returns the path of the ignore list that is this clone's own, or "".
func (p *Plan) excludeFile() string {
	if p.sc.User {
		return ""
	}
	return git.ExcludeFile(context.Background(), p.sc.Root)
}

// excludeLocalFiles keeps personal files out of git, without touching a shared .gitignore.
func (p *Plan) excludeLocalFiles() {
	path := p.excludeFile()
	before, err := backup.Read(path)
	if path == "" || err != nil {
		return
	}
	personal := []string{p.sc.RuleFile(true)}
	if p.opts.Local {
		personal = append(personal, p.layout.Place(p.sc, true).Path)
	}
	text := before.Text
	for _, file := range personal {
		line := "**/" + paths.Base(paths.Dir(file)) + "/" + paths.Base(file)
		if !strings.Contains(text, line) && !git.Ignored(context.Background(), p.sc.Root, file) {
			text = terminated(text) + line + "\n"
		}
	}
	if text != before.Text {
		p.change(path, before, backup.Text(text), "keeps personal files out of git")
	}
}

// terminated returns text with its last line ended.
func terminated(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
