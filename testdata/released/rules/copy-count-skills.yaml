version: 1
nudges:
  - id: count-skills
    why: A skill that is never invoked still costs context in every session.
    on: [PostToolUse, PostToolUseFailure]
    matcher: Skill # to count another tool in a copy, name it here
    log: tool-use.jsonl
    examples:
      - {tool: Skill, input: {skill: review}, expect: log}
      - {tool: Skill, input: {skill: review}, failed: true, expect: log}
      - {tool: Read, path: README.md, expect: pass}
