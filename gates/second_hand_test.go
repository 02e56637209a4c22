package gates_test

import (
	"fmt"
	"strings"
	"testing"

	"hookmux/internal/event"
	"hookmux/internal/rules/rule"
)

// secondHandFiles is the project in which all of secondHandCalls are made.
var secondHandFiles = map[string]string{
	"package.json": `{"name": "shop", "workspaces": ["apps/*"], "scripts": {
		"test": "vitest run", "clean": "rimraf dist", "git": "git", "loop": "npm run loop",
		"preseed": "prisma migrate reset", "seed": "node seed.js", "all": "run-s clean 'db:*'",
		"db:drop": "dropdb shop", "out": "rm -rf \"$OUT\"/*", "wipe": "node wipe.js"}}`,
	"apps/api/package.json": `{"name": "@shop/api", "scripts": {"test": "jest", "fresh": "dropdb api"}}`,
	"apps/web/package.json": `{"name": "@shop/web", "scripts": {"fresh": "rm -rf .next"}}`,
	"Makefile": `COMPOSE ?= docker compose
OUT := $(CURDIR)/build
define wipe
	@echo wiping
	rm -rf $(1)
endef
.PHONY: all clean
all: clean ## The default
	go build ./...
clean:
	$(RM) -r $(OUT) $(UNSET)/lib
down:
	$(Q)$(COMPOSE) down \
		$(FLAGS)
fresh: FLAGS = -v
fresh: down
again: ; $(MAKE) down FLAGS=--volumes
cache:
	$(call wipe,$(HOME)/.cache/shop)
drop-%:
	dropdb $*
stop:
ifeq ($(HARD),1)
	docker volume prune -f
else
	docker compose stop
endif
apart:
	cd /opt
	rm -rf data
run: .env
.env:
	cp defaults .env
-include ops.mk
`,
	".env":   "TOKEN=abcdef123456\n",
	"ops.mk": "teardown:\n\t-terraform destroy\n",
	"justfile": `set dotenv-load
cache := home_directory() / ".cache"
alias d := down

default:
    @just --list

down *flags:
    docker compose down {{flags}}

clean dir="dist":
    rm -rf {{ dir }}

purge: (clean cache)

[confirm("Sure?")]
script:
    #!/usr/bin/env python3
    import shutil
    shutil.rmtree("/srv/data")
`,
	"ops.sh": `#!/usr/bin/env bash
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"
usage() { echo "usage: ops.sh [--hard] DIR"; exit 1; }
hard=false
[[ $# -gt 0 ]] || usage
while [ $# -gt 0 ]; do
  case "$1" in
    --hard) hard=true; shift ;;
    -h|--help) usage ;;
    *) dir=$1; shift ;;
  esac
done
if $hard; then reset; fi
rm -rf "$dir"/*
`,
	"lib.sh":       "reset() { docker compose down -v; }\nunused() { dropdb shop; }\n",
	"opts.sh":      "while getopts 'fd:' o; do case $o in f) dropdb x;; d) rm -rf $OPTARG;; esac; done\n",
	"trap.sh":      "trap 'rm -rf ~/work' EXIT\nexit 0\n",
	"load.sh":      "set -a; . ./.env; export $(grep -v '^#' .env | xargs)\ngit clean -xdf dist\n",
	"show.sh":      "echo \"$(cat .env)\"\n",
	"load.py":      "import os\nfor line in open('.env'):\n    os.environ['A'] = line.strip()\nprint('ok')\n",
	"show.py":      "with open('.env') as f:\n    for line in f:\n        print(f'> {line.strip()}')\n",
	"ops/reset.py": "import os\nif __name__ == '__main__':\n    os.system('dropdb shop')\n",
	"remote.sh":    "rm -rf /var/lib/mysql\n",
	"tidy.sh":      "rm -rf /srv/app/old\n",
	"late.sh":      "exit 0\nrm -rf ~/work\n",
	"self.sh":      "sh self.sh\nsh self.sh again\n",
	"dos.sh":       "\ufeffecho start\r\ngit push --force\r\n",
	"all.sql":      "\\i drop.sql\n", "drop.sql": "DROP TABLE users;\n",
	"tool.py": `import argparse, shutil, subprocess
from pathlib import Path
ROOT = Path(__file__).resolve().parent

class Tool:
    def __init__(self, out):
        self.out = out
    def clean(self):
        shutil.rmtree(self.out)

def main():
    p = argparse.ArgumentParser()
    p.add_argument("--push", action="store_true")
    p.add_argument("--out", default=ROOT / "dist")
    args = p.parse_args()
    if args.push:
        subprocess.run(["git", "push", "-f"], check=True)
    Tool(args.out).clean()

if __name__ == "__main__":
    main()
`,
	"wipe.js": `#!/usr/bin/env node
import { rm } from 'node:fs/promises'
import path from 'node:path'
const [verb] = process.argv.slice(2)
async function main() {
  switch (verb) {
    case 'all': await rm(path.join(import.meta.dirname, '..', 'x'), { recursive: true }); break
    default: await rm('dist', { recursive: true })
  }
}
main().catch(console.error)
`,
}

// secondHandCalls has each line with the rule that asks about it, or "" if it passes.
var secondHandCalls = [][2]string{
	{"", "npm test && npm run clean && npm run out && npm run loop"},
	{"drop-data", "npm run seed"},
	{"", "npm run seed --ignore-scripts"},
	{"drop-data", "yarn all"},
	{"drop-data", "node --run db:drop"},
	{"", "node --run seed"},
	{"drop-data", "npx concurrently -k 'npm:db:*' vite"},
	{"force-push", "npm run git -- push -f"},
	{"rm-outside", "pnpm clean /opt/x"},
	{"", "npm run git push -f"},
	{"rm-outside", "npm run clean -- ~/Documents"},
	{"rm-outside", "OUT=/opt/x bun run out"},
	{"rm-outside", "npm run wipe all"},
	{"drop-data", "npm run fresh -w apps/api"},
	{"drop-data", "npm --prefix apps/api run fresh"},
	{"drop-data", "cd apps/api/src && pnpm fresh"},
	{"drop-data", "yarn workspace @shop/api fresh"},
	{"drop-data", "pnpm -r run fresh"},
	{"", "pnpm --filter web fresh"},
	{"", "docker compose exec web npm run db:drop"},

	{"", "make && make -j4 clean down stop apart run"},
	{"rm-outside", "make clean OUT=/opt/shop"},
	{"docker-data", "make fresh"},
	{"docker-data", "make again"},
	{"docker-data", "HARD=1 make stop"},
	{"rm-outside", "make cache"},
	{"drop-data", "make drop-shop"},
	{"cloud-destroy", "cd apps && make -C .. teardown"},
	{"cloud-destroy", "make -f ops.mk"},
	{"", "make -kn teardown; make --dry-run fresh"},

	{"", "just; just down; just clean; just --dry-run purge; just --show purge"},
	{"docker-data", "just d -v"},
	{"rm-outside", "just clean /opt/x"},
	{"rm-outside", "just purge"},
	{"", "just cache=tmp purge"},
	{"rm-outside", "just script"},

	{"", "./ops.sh; ./ops.sh build; ./ops.sh --help /opt"},
	{"docker-data", "./ops.sh build --hard"},
	{"rm-outside", "sudo bash ops.sh /opt"},
	{"drop-data", "source lib.sh && unused"},
	{"", "sh opts.sh -d build; sh late.sh; sh self.sh; bash lib.sh"},
	{"drop-data", "sh opts.sh -d build -f"},
	{"rm-outside", "bash < trap.sh"},
	{"rm-outside", "cat trap.sh | sh"},
	{"rm-outside", "ssh db 'bash -s' < remote.sh"},
	{"rm-outside", "ssh db < remote.sh"},
	{"rm-outside", "cat remote.sh | docker exec -i db sh"},
	{"", "ssh db 'bash < remote.sh'; ssh db 'cat remote.sh | sh'; ssh db sh < tidy.sh"},
	{"drop-data", "uv run python3 -m ops.reset"},
	{"", "python3 -m http.server; python3 -m py_compile ops/reset.py"},
	{"force-push", "sh dos.sh"},
	{"", "sh load.sh; python load.py"},
	{"secret-files", "sh show.sh"},
	{"secret-files", "python show.py"},
	{"drop-data", "echo 'dropdb x' > a.sh; echo ls >> a.sh; chmod +x a.sh; ./a.sh"},
	{"", "echo ls > trap.sh; sh trap.sh"},
	{"drop-data", "psql -f all.sql"},
	{"drop-data", "docker compose exec -T db mysql shop < drop.sql"},
	{"drop-data", "sqlite3 shop.db '.read drop.sql'"},
	{"", "sqlite3 :memory: < drop.sql"},
	{"", "python3 tool.py; python3 tool.py --out build; python3 -m py_compile tool.py"},
	{"force-push", "uv run tool.py --push"},
	{"rm-outside", "python3 tool.py --out=/srv/www"},
	{"", "node wipe.js; node --check wipe.js all"},
	{"rm-outside", "./wipe.js all"},

	{"rm-outside", `python -c "from shutil import rmtree as r; import sys; r(sys.argv[1])" ~/x`},
	{"rm-outside", "python - <<E\nimport shutil, pathlib\nfor d in ['a']: shutil.rmtree(pathlib.Path.home() / d)\nE"},
	{"", `python -c "import shutil, os; shutil.rmtree(os.environ['OUT']); shutil.rmtree(find())"`},
	{"", `python -c "import shutil, glob; [shutil.rmtree(d) for d in glob.glob('**/__pycache__')]"`},
	{"", `python -c "print('shutil.rmtree(\"/\")') # os.system('dropdb x')"`},
	{"force-push", `python -c "import os; b = 'main'; os.system(f'git push -f origin {b}')"`},
	{"secret-files", `python -c "from pathlib import Path; print(Path('.env').read_text())"`},
	{"", `python -c "from dotenv import load_dotenv; load_dotenv('.env')"`},
	{"", `python -c "import sqlite3; sqlite3.connect(':memory:').cursor().execute('DROP TABLE t')"`},
	{"", `python -c "db.execute('DELETE FROM t ' + where)"`},
	{"drop-data", `python manage.py shell -c "Order.objects.all().delete()"`},
	{"drop-data", `docker compose exec web ./manage.py shell -c "c.execute('TRUNCATE t')"`},
	{"", `python manage.py shell -c "Order.objects.filter(id=1).delete()"`},
	{"force-push", `node -e "const {execSync} = require('child_process'); execSync('git push -f')"`},
	{"secret-files", `node -p "fs.readFileSync('.env', 'utf8')"`},
	{"drop-data", `node -e "c.connect().then(() => c.query('DROP TABLE t'))"`},
	{"", `node -e "new (require('better-sqlite3'))(':memory:').exec('DROP TABLE t')"`},
	{"rm-outside", "bun -e 'import {$} from \"bun\"; await $`rm -rf ~/x`'"},
	{"secret-files", `bun -e "console.log(await Bun.file('.env').text())"`},
	{"rm-outside", `deno eval "await Deno.remove('/srv/x', {recursive: true})"`},
	{"rm-outside", `ruby -rfileutils -e 'd = "#{Dir.home}/x"; FileUtils.rm_rf d'`},
	{"", `ruby -e 'puts "FileUtils.rm_rf(\"/\")"; FileUtils.rm_rf("tmp") # system("dropdb x")'`},
	{"secret-files", `ruby -e 'puts File.read(".env")'`},
	{"drop-data", `bin/rails runner 'User.delete_all'`},
	{"drop-data", `bundle exec rails runner 'ActiveRecord::Base.connection.execute("TRUNCATE t")'`},
	{"", `bin/rails runner 'User.where(id: 1).delete_all'`},
	{"rm-outside", `perl -MFile::Path=rmtree -e 'my $d = "$ENV{HOME}/x"; rmtree($d)'`},
	{"force-push", `perl -e 'system("git", "push", "-f") == 0 or die'`},
	{"secret-files", `perl -e 'open(my $f, "<", ".env"); print <$f>'`},
	{"", `perl -pi -e 's/system("dropdb x")/1/' lib.pl`},
	{"drop-data", `php artisan tinker --execute="DB::table('users')->truncate();"`},
}

func TestSecondHand(t *testing.T) {
	root := layOut(t, secondHandFiles)
	set := use(t, guards)
	for _, c := range secondHandCalls {
		var got []string
		for _, result := range judgeOnDisk(t, set, root, event.Bash, commandInput(c[1])) {
			if result.Verb == rule.Ask && strings.Contains(result.Text, " → ") {
				got = append(got, result.Rule.ID)
			} else if result.Verb != "" {
				got = append(got, fmt.Sprint(result.Rule.ID, result.Verb, result.Text))
			}
		}
		if strings.Join(got, " ") != c[0] {
			t.Errorf("%s\n\tgot %q, want %q", c[1], got, c[0])
		}
	}
}

func commandInput(line string) string { return `{"command":` + event.Quote(line) + `}` }

// Files that multiply their own work end at a limit, and what comes after them still counts.
func TestSecondHandIsBounded(t *testing.T) {
	var makefile, script strings.Builder
	for i := range 60 {
		fmt.Fprintf(&makefile, "V%d = $(V%d)$(V%[2]d)\n", i, i+1)
		fmt.Fprintf(&script, "s%d = s%d + s%[2]d\n", i+1, i)
	}
	root := layOut(t, map[string]string{
		"Makefile": makefile.String() + "all:\n\techo $(V0)\n",
		"big.py":   "s0 = 'x'\n" + script.String(),
		"drop.sh":  "dropdb shop\n",
	})
	input := commandInput("make; python big.py; sh drop.sh")
	for _, result := range judgeOnDisk(t, use(t, guards), root, event.Bash, input) {
		if (result.Verb == rule.Ask) != (result.Rule.ID == "drop-data") {
			t.Errorf("%s: %s %s", result.Rule.ID, result.Outcome, result.Text)
		}
	}
}
