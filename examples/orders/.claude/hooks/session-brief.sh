#!/usr/bin/env bash
# Tell the agent where the work stands.
cd "$CLAUDE_PROJECT_DIR" || exit 1

migrations=(migrations/*.sql)
echo "The latest migration is ${migrations[${#migrations[@]} - 1]}."
git status --short --branch 2>/dev/null | head -20
