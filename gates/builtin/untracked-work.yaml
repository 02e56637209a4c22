version: 1
gates:
  - id: untracked-work
    why: Git has no copy of a database, nor of files that were never added.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      shell:
        program: [rm, grm, unlink, shred, rimraf, del-cli, find, Remove-Item]
        any:
          - destroys: ["*.{db,sqlite,sqlite3,db3,duckdb}", "!{Thumbs,thumbs}.db", "!{temp}"]
          - removes_untracked: ["*", "!*.{log,pyc,o,class,tmp,tsbuildinfo}", "!.DS_Store", "!**/{tmp,temp,.tmp,*.egg-info,test-results,playwright-report}/**"]
    ask: >-
      This removes {match}, which was there before this session, and of which git has no copy.
      The safe form is to move it aside.
    examples:
      - {command: rm shop.db, files: {shop.db: data}, expect: ask}
      - {command: rm -rf notes, files: {notes/a.md: text}, changed: notes/a.md, expect: ask}
      - {command: rm -rf notes, files: {notes/a.md: text}, tracked: notes/a.md, expect: pass}
      - {command: rm -rf dist, files: {dist/a.js: text}, changed: dist/a.js, expect: pass}
      - {command: rm -f test.db, expect: pass}
