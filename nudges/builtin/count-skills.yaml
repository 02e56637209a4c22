version: 1
nudges:
  - id: count-skills
    why: A skill that is never invoked still costs context in every session.
    on: [PostToolUse, PostToolUseFailure]
    matcher: Skill
    log: tool-use.jsonl
    examples:
      - {tool: Skill, input: {skill: review}, expect: log}
