package command

import (
	"path"
	"slices"
	"strings"
)

// remoteHome is what ~ and $HOME stand for on another machine.
const remoteHome = "~"

// removeRemotely notes a path that a command removes on another machine or in a container.
// What a throw-away container removes is lost only if it lies in a mount.
func (a *Analysis) removeRemotely(in *invocation, name string) {
	a.Spend(WordCost + len(in.dir) + len(name))
	starter := in.Parent
	for starter != nil && !starter.leaves {
		starter = starter.Parent
	}
	target := a.remotePath(in.dir, name)
	if starter != nil && starter.isThrowAway() {
		source, mounted := starter.mountSource(target)
		switch {
		case !mounted:
			return
		case strings.IndexAny(source, "./"+Unknown) != 0:
			target = "/var/lib/docker/volumes/" + source
		case starter.Remote:
			target = a.remotePath(Unknown, source)
		default:
			file := a.File(starter.startDir, source)
			file.Write = true
			file.Remove = true
			in.Files = append(in.Files, file)
			return
		}
	}
	in.RemoteRemovals = append(in.RemoteRemovals, showRemote(target))
}

// remotePath returns a path that starts at the root, at the home, with a . for the directory
// in which the other machine starts a command, or with the mark Unknown.
func (a *Analysis) remotePath(dir, name string) string {
	resolved := Resolve(dir, name)
	if at := strings.LastIndex(resolved+"/", "/"+remoteHome+"/"); at >= 0 {
		return path.Clean(resolved[at+1:])
	}
	wentAstray := dir == Unknown && a.Visit != 0
	if rest, ok := strings.CutPrefix(resolved, Unknown); ok && !strings.HasPrefix(name, Unknown) && !wentAstray {
		return "." + rest
	}
	return resolved
}

func showRemote(target string) string { return Display(strings.ReplaceAll(target, Unknown, "$")) }

// isThrowAway reports whether a command starts a new container for what it runs.
// One of Compose has the volumes of its service, which the line does not show.
func (c *Command) isThrowAway() bool {
	has := func(word string) bool {
		return slices.ContainsFunc(c.Args[:min(len(c.Args), 2)], func(w Word) bool { return w.Text == word })
	}
	return has("run") && !has("compose") && !strings.Contains(c.Program, "compose") &&
		!slices.Contains(c.Flags, "--volumes-from")
}

// mountSource returns where a path in the container that c starts lies outside it.
func (c *Command) mountSource(target string) (source string, mounted bool) {
	for _, o := range c.Options {
		if Listed("-w --workdir", o.Flag) && strings.HasPrefix(target, ".") {
			target = path.Join(o.Value, target)
		}
	}
	for _, o := range c.Options {
		from, to := mountOf(o)
		if below, ok := strings.CutPrefix(target+"/", path.Clean(to)+"/"); ok && from != "" && to != "" {
			return strings.TrimSuffix(strings.ReplaceAll(from, "*", Unknown)+"/"+below, "/"), true
		}
	}
	return "", false
}

// mountOf returns the two ends of a mount that can be written to.
func mountOf(o Option) (from, to string) {
	switch o.Flag {
	case "-v", "--volume":
		if parts := strings.Split(o.Value, ":"); len(parts) > 1 && !slices.Contains(parts, "ro") {
			return parts[0], parts[1]
		}
	case "--mount":
		for setting := range strings.SplitSeq(o.Value, ",") {
			switch key, value, _ := strings.Cut(setting, "="); key {
			case "source", "src":
				from = value
			case "target", "destination", "dst":
				to = value
			case "readonly", "ro":
				return "", ""
			}
		}
	}
	return from, to
}

// mirrorRemotely notes the folder on another machine from which rsync deletes.
func (a *Analysis) mirrorRemotely(in *invocation, sources []Field, target string) {
	_, dir, _ := strings.Cut(target, ":")
	for _, source := range sources {
		name := path.Base(source.Text)
		if strings.HasSuffix(source.Text, "/") || name == "." {
			name = Star
		}
		mirrored := a.remotePath(Unknown+"/"+remoteHome, path.Join(dir, name))
		in.RemoteRemovals = append(in.RemoteRemovals, showRemote(mirrored))
	}
}
