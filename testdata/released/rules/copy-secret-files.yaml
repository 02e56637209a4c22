version: 1
gates:
  - id: secret-files
    why: A secret that is read stays in the transcript, and one that is overwritten has no copy in git.
    matcher: Bash|Read|Grep|Edit|MultiEdit|Write|NotebookEdit
    when:
      any:
        - reads: &secrets
            - .env
            - .env.*
            - "!.env*.{example,sample,template}"
            - "*.pem"
            - ~/.aws/credentials # spelt out, so that ~/.aws/* counts
            - "**/.aws/credentials"
            - "**/.ssh/id_*"
            - ~/.ssh/**/* # a private key can have any name
            - "!*.pub"
            - "!~/.ssh/{config,known_hosts,authorized_keys,allowed_signers}*"
            - "!~/.ssh/config*/*"
        - writes: *secrets
        - reads: [~/.ssh, ~/.aws] # searched or copied whole
    deny: "{file} holds secrets. Work from an example file, or ask the user for what you need."
    examples:
      - {tool: Read, path: .env, expect: deny}
      - {tool: Edit, path: certs/server.pem, expect: deny}
      - {command: grep TOKEN api/.env.local, expect: deny}
      - {command: echo PORT=80 >> .env, expect: deny}
      - {command: cat ~/.ssh/id_ed25519, expect: deny}
      - {tool: Read, path: .env.example, expect: pass}
      - {command: cat ~/.ssh/id_ed25519.pub ~/.ssh/config, expect: pass}
      - {command: test -f .env || echo .env >> .gitignore, expect: pass}
