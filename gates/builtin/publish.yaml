version: 1
gates:
  - id: publish
    why: What is published is copied at once, and what is deleted on a forge is gone for everyone.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      shell:
        any:
          - program: [npm, pnpm, yarn, bun, deno, jsr, lerna, changeset, vsce, ovsx, cargo, poetry, uv, hatch, flit,
                      pdm, rye, maturin, nx]
            operands: '^(\+\S+ |npm |recursive |release |ws |workspaces |workspace \S+ )?(publish|unpublish|yank)( |$)'
          - {program: npm, operands: '^pu(b|bl|bli|blis)?( |$)'}
          - {program: cli, via: [npx, pnpm, pnpx, yarn, bunx], subcommand: publish} # as in @changesets/cli
          - {program: [twine, maturin, cabal, stack, anaconda], subcommand: upload}
          - {program: "python*", subcommand: "*setup.py", args: upload}
          - {program: [gem, nuget, helm], subcommand: [push, yank]}
          - {program: [dotnet, dart, flutter, pod, mix], subcommand: [nuget push, pub publish, trunk push, hex.publish]}
          - {program: [mvn, mvnw], args: [deploy, "deploy:*", "release:perform"]}
          - program: [gradle, gradlew]
            operands: '(^|[ :])publish(Plugins|\w*To(\w+Repository|MavenCentral|Sonatype))?( |$)'
          - {program: sbt, args: [publish, +publish, publishSigned, +publishSigned]}
          - program: [semantic-release, release-it]
            not: {flags: [-d, -v, --version, --release-version, --changelog]}
          - {program: rake, subcommand: release, not: {flags: [-n, -T]}}
          - program: goreleaser
            any: [{subcommand: [release, r, publish, continue]}, {max_args: 0}]
            not: {any: [{flags: [--snapshot, --prepare, --skip-publish, -v, --version]}, {options: "--skip=*publish*"}]}
          - {program: cargo, subcommand: release, flags: [-x, --execute]}
          - program: [gh, glab]
            any:
              - subcommand: [repo delete, release delete]
              - {subcommand: pr merge, flags: --admin}
              - options: [-X=DELETE, --method=DELETE]
                operands: '^api (https://\S+)?/?repos/[^/ ]+/[^/ ]+(/releases/[^/ ]+|/git/refs/heads/(main|master))?/?( |$)'
          - {program: "mcp_*", operands: '(^| )delete (repo|repository|release)$'}
          - program: git
            subcommand: push
            any:
              - args: [":main", ":master", "+:main", "+:master", ":*heads/main", ":*heads/master"]
              - {flags: [-d, --delete], args: [main, master, "*heads/main", "*heads/master"]}
        not:
          any:
            - flags: [--dry-run, --dryrun, --undo, -h, --help]
            - vars: [npm_config_dry_run=true, NPM_CONFIG_DRY_RUN=true]
            - {program: [gradle, gradlew], flags: -m}
            - {program: [git, cargo, dart, flutter], flags: -n}
    ask: >-
      With this, {program} changes what other people depend on, for good: a published version cannot be taken back, nor
      a deleted repository, release or main branch restored. The safe forms are a dry run, a pack, or a reviewed merge.
    examples:
      - {command: npm publish --access public, expect: ask}
      - {command: python -m twine upload dist/*, expect: ask}
      - {command: gh pr merge 12 --admin, expect: ask}
      - {command: "git push origin :main", expect: ask}
      - {command: cargo publish --dry-run, expect: pass}
      - {command: gh pr merge 12 --squash --delete-branch, expect: pass}
      - {command: git push origin --delete topic, expect: pass}
