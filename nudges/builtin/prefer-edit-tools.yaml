version: 1
nudges:
  - id: prefer-edit-tools
    why: An edit in place shows the user no diff, and succeeds even when its pattern matches nothing.
    matcher: Bash
    when:
      shell:
        program: [sed, gsed, perl, ruby, awk, gawk, sd, ed, ex, sponge, yq]
        max_files: 3 # the Edit tool is no way to make one change in many files
        target: inside
    context: >-
      This changes {file} through the shell. Prefer the Edit tool for project files:
      it shows the user a diff, and it fails when the text to replace is not there.
    examples:
      - {command: sed -i 's/old/new/' src/app.go, expect: context}
      - {command: perl -pi -e 's/old/new/' a.go b.go, expect: context}
      - {command: grep -rl old src | xargs perl -pi -e 's/old/new/', expect: pass}
      - {command: sed -n 10p src/app.go, expect: pass}
      - {command: sed -i 's/old/new/' /tmp/scratch.txt, expect: pass}
