# Env files are private, whichever tool is used: with no matcher, `path` covers
# the file tools as well as a shell command's arguments and redirects.
gates:
  - id: private-env-files
    why: What the model reads is sent to the API and kept in the transcript.
    when:
      path: [.env, .env.*, "!.env.example"]
    deny: "{file} holds secrets. Use .env.example, or ask the user."
    examples:
      - {path: api/.env.local, expect: deny}
      - {path: src/../.env, content: A=1, expect: deny}
      - {command: echo A=1 >> .env, expect: deny}
      - {command: cat .env.example .env, expect: deny}
      - {path: .env.example, old: A=, new: B=, expect: pass}
      - {command: node -e "console.log(process.env.HOME)", expect: pass}
