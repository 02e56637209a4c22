package process

import (
	"strings"

	"hookmux/internal/script/predict/identity"
	"hookmux/internal/script/predict/lex"
	"hookmux/internal/sys/disk"
)

// Node is what an interpreter has said of itself.
type Node struct {
	Version
	Executable string // process.execPath
	// Builtin names, with spaces between, the modules that need no "node:" and no file.
	Builtin string
}

const nodeProbe = `console.log([
	'version ' + process.versions.node,
	'runtime ' + (['bun', 'deno', 'electron'].find(name => process.versions[name]) || 'node'),
	'executable ' + process.execPath,
	'builtin ' + require('module').builtinModules.join(' '),
	'end'].join('\n'))`

// Node identifies the running program as Node.js 18 or later. It gives up if a variable,
// such as NODE_OPTIONS, could make it speak or change what a script does. NODE_PATH may be set.
func (p *Process) Node() *Node {
	const harmless = `NODE_ENV NODE_PATH NODE_VERSION NODE_NO_WARNINGS NODE_EXTRA_CA_CERTS
		NODE_OPTIONS NODE_REPL_HISTORY NODE_AUTH_TOKEN`
	p.CheckPrefix("NODE_", harmless)
	p.CheckPrefix("FORCE_COLOR", "")
	options, _ := p.Getenv("NODE_OPTIONS")
	for option := range strings.FieldsSeq(options) {
		const idle = `--max-old-space-size --no-warnings --no-deprecation --enable-source-maps
			--use-openssl-ca --use-system-ca --dns-result-order --openssl-legacy-provider`
		if name, _, _ := strings.Cut(option, "="); !lex.Listed(strings.ReplaceAll(name, "_", "-"), idle) {
			GiveUp("runs with", name, "in NODE_OPTIONS")
		}
	}
	if !p.Program.Native {
		GiveUp("runs", p.Program.Found+", which may not be the usual node")
	}
	q := p.question([]string{"-e", nodeProbe}, "NODE_OPTIONS=", "NODE_EXTRA_CA_CERTS=", "OPENSSL_")
	q.Read = p.readNode
	said := p.answer(q)
	return &Node{parseVersion(said.get("version")), said.get("executable"), said.get("builtin")}
}

func (p *Process) readNode(reply identity.Reply) (answer identity.Answer) {
	if certificates, _ := p.Getenv("NODE_EXTRA_CA_CERTS"); strings.HasPrefix(certificates, "/") {
		answer.Files = []string{certificates} // node warns if it cannot read them
	}
	said, quiet := described(reply)
	// A version manager's go-between may choose another node in the next folder.
	direct := disk.Resolve(said.get("executable")) == p.Program.Path
	switch {
	case !quiet:
		answer.Doubt = "does not start quietly as a node"
		answer.Passing = true
	case !direct || said.get("runtime") != "node" || parseVersion(said.get("version")).Major < 18:
		answer.Doubt = "may not be the usual node"
	default:
		answer.Facts = said.without("runtime", "end")
	}
	return answer
}
