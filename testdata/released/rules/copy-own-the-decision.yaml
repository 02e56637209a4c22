version: 1
gates:
  - id: own-the-decision
    why: An agent that has gathered the facts and then asks what they mean leaves its work to the user.
    on: Stop
    when:
      any:
        - reply:
            in: prose
            matches:
              # Asks for leave to take the obvious next step.
              - '(?i)\b((should|shall|can|may) I|(should|shall) we|(like|want|prefer|for) (me|us) to|(would|do) you (prefer|rather|like to|want to)|would it be better|(ok(ay)?|ready|good|safe) (to|if I))\b.*\?$'
              # Asks for the conclusion.
              - '(?i)\b(what do you (think|make of|reckon|suggest|recommend)|what(''s| is) your (take|call|preference|opinion|view|read)|(do|would|don''t) you (think|agree|say)|(any|your|a) (thoughts|preference)|what(''s| is) the (best|right|next) (way|approach|fix|step))\b.*\?$'
              - '(?i)\b(which|what|how|where)\b.* (do|would) you (like|want|prefer|choose|pick|recommend|interpret|read)\b.*\?$'
              - '(?i)\b(does|do|is) (that|this|these|it) ((look|sound|seem) )?(right|correct|reasonable|good|ok(ay)?)\b.*\?$'
              - '(?i)\b(is|could|might) (that|this|it) (be )?(the|what''s|why) .*\b(cause|causing|problem|issue|bug|culprit|reason|fail\w*)\b.*\?$'
              - '(?i)\b(does (that|this) (make sense|match (what )?your?)|is (that|this) what you|can you confirm (that|whether|if) (this|that|it) is|which( \w+)? (is|seems|looks|sounds) (right|correct|better|best))\b.*\?$'
              - '(?i)(^|[,—–] ?)(thoughts|(sounds?|looks?|seems?) (good|right|ok(ay)?)|makes? sense|agreed?|right|correct|ok(ay)?|proceed|continue|go ahead|isn''t it)\?$'
              # The same, without a question mark.
              - '(?i)\b(let me know|tell me) (which|(if|whether) (I should|you(''d| would)? (like|want) me to)|how you(''d| would)? (like|want) (me )?to proceed|what you(''d)? (think|prefer|like))\b'
              - '(?i)\b((it''s|that''s|it is) (your call|up to you)|I''ll (leave (it|that|this|the \w+) (up )?to you|let you decide))\b|^(your call|up to you)\b'
            except:
              # These are the user's to decide: what cannot be undone, leaves the machine, or only they know.
              - &theirs '(?i)\b(commit|push|deploy|publish|release|delete|drop|overwrite|wipe|erase|send|pay|buy|PR|pull request|merge (it|this|into|to|the branch)|production|credentials?|passwords?|API keys?|licen[cs]e|(anything|something) else)\b'
              # A question that is only reported.
              - '(?i)\b(you|I) (asked|wondered)\b'
        # The reply ends on a question about the work, which the facts could answer.
        - all:
            - reply: '\?[*_\s]*$'
            - reply:
                in: prose
                matches: '(?i)(^|[,:;—] ?)((so|but|or|and) )?((is|are|was|does|could|might|should|would)(n''t)?|maybe|perhaps|which|what (now|next|does (that|this) (mean|suggest|tell)))\b[^,]*\?$'
                except: [*theirs, '(?i)\byour?\b']
      history:
        tool: ^(Read|Grep|Glob|LS|NotebookRead|Bash|PowerShell|WebFetch|WebSearch)$|^mcp_.*_(read|search|query|fetch|get|list)
        last: 10
      not:
        reply:
          # The reply answers its last question itself.
          - '(?i)\?\**\s+\**((yes|no)[,.:]|I checked|because)[^?]*$'
          # It asks for leave to do harm that it has just named.
          - '(?i)(\b(would|will) (permanently )?(drop|delete|overwrite|wipe|erase)|irreversible|destructive|(not|n''t) be undone)\b[^?]{0,200}\?'
    once: reply
    deny: >-
      You gathered the facts and then handed the decision back. Say what you conclude and why, and act on it
      if that is within the task. If only the user can decide, say in one line what you recommend.
    examples:
      - {reply: "The cache key omits the locale. Should I fix it?", history: &read [{tool: Read, path: cache.py}], expect: deny}
      - {reply: "Both indexes would work. Which one do you prefer?", history: *read, expect: deny}
      - {reply: "The pool is exhausted at 14:02. **What do you think?**", history: *read, expect: deny}
      - {reply: "I found three callers.\n\nWould you like me to update them?", history: *read, expect: deny}
      - {reply: "The timeout is 5 s. Could that be the cause?", history: [{command: grep -r timeout .}], expect: deny}
      - {reply: "It looks like a race in the watcher. Does that sound right?", history: *read, expect: deny}
      - {reply: "A retry or a longer timeout would do. Let me know which you prefer.", history: *read, expect: deny}
      - {reply: "We could inline it or keep the helper; it’s your call.", history: *read, expect: deny}
      - {reply: "How would you like to proceed?", history: [{command: make, failed: true}], expect: deny}
      - {reply: "I found two copies of the helper. Should I merge them?", history: *read, expect: deny}
      - {reply: "The mock is outdated. Can I update it?", history: *read, expect: deny}
      - {reply: "Do you want to keep the fallback or remove it?", history: *read, expect: deny}
      - {reply: "One is simpler, the other faster. Any preference?", history: *read, expect: deny}
      - {reply: "A null check is missing. OK to proceed?", history: *read, expect: deny}
      - {reply: "So the pool is too small, right?", history: [{tool: mcp__db__run_query}], expect: deny}
      - {reply: "Given these results, is the regression real?", history: *read, expect: deny}
      - {reply: "Is it the cache? No, it is the pool. Should I enlarge it?", history: *read, expect: deny}
      - {reply: "The cache key omits the locale. Should I fix it?", expect: pass}
      - {reply: "Should I rename it as well?", history: [{tool: Write, path: a.py, content: x}], expect: pass}
      - {reply: "The cache key omitted the locale, so I added it.", history: *read, expect: pass}
      - {reply: "Why did it fail? The key omitted the locale.", history: *read, expect: pass}
      - {reply: "The fix is in. Should I push it to main?", history: *read, expect: pass}
      - {reply: "Do you want me to drop the old table?", history: *read, expect: pass}
      - {reply: "Which API key would you like me to use?", history: *read, expect: pass}
      - {reply: "Done. Would you like me to look at anything else?", history: *read, expect: pass}
      - {reply: 'The dialog now reads "Should I save first?"', history: *read, expect: pass}
      - {reply: "> Should I use a mutex?\n\nYes: two goroutines write the map.", history: *read, expect: pass}
      - {reply: "The prompt is now:\n```\nDo you want me to continue?\n```", history: *read, expect: pass}
      - {reply: "Could the cache be stale? I checked, and it is.", history: *read, expect: pass}
      - {reply: "Should I have used a mutex? No: the map is read-only.", history: *read, expect: pass}
      - {reply: "Is the cache stale? It is, so I cleared it.", history: *read, expect: pass}
      - {reply: "This would drop the orders table. Do you want me to go ahead?", history: *read, expect: pass}
      - {reply: "I cannot reproduce it. Does it also happen on your laptop?", history: *read, expect: pass}
