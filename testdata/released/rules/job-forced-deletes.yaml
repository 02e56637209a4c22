# Forced recursive deletes, in two tiers. Where both gates fire, deny wins.
gates:
  - id: rm-rf-outside
    why: Nothing in the project can bring back what lay outside it.
    matcher: Bash
    when:
      shell:
        <<: &rm-rf
          program: rm
          all:
            - flags: [-r, -R, --recursive]
            - flags: [-f, --force]
        target: [root, outside, temp]
    deny: This would delete {path}, which is not inside the project. Ask the user to do it.
    examples:
      - {command: sudo /bin/rm -r --force ~/data, expect: deny}
      - {command: rm -fr build ../other, expect: deny}
      - {command: bash -c 'rm -Rf .', expect: deny}
      - {command: rm -rf node_modules, expect: pass}

  - id: rm-rf
    why: A forced recursive delete gives no second chance.
    matcher: Bash
    when:
      shell: *rm-rf
    ask: This is a forced recursive delete.
    examples:
      - {command: rm -rf node_modules, expect: ask}
      - {command: rm -rf "$TARGET", expect: ask}
      - {command: rm -r build && tar -xf a.tar, expect: pass}
      - {command: grep -rn "rm -rf /" docs, expect: pass}
