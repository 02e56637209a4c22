version: 1
gates:
  - id: own-the-decision
    why: An agent that was given a task, gathers the facts and then asks what to do leaves its work to the user.
    on: Stop
    when:
      # The reply closes on a question, with or without the mark.
      reply: '(?i)(\?|\b(let me know|tell me|your (call|go|ok|appro|conf|deci)|to you|let you|the word|(if|once|when(ever)?) you|for you|confirm|I''ll|I’ll|until you)).*(\n+.*){0,4}$'
      history:
        tool: ^(Read|Grep|Glob|LS|NotebookRead|Bash|PowerShell|WebFetch|WebSearch)$|^mcp_.*_(read|search|query|fetch|get|list)
        last: 10
      all:
        # This turn gathered the facts, or was only told to go on from those of the last.
        - history:
            since: prompt
            any: [{tool: '.+'}, {prompt: '(?i)^\W*(go on|go ahead|do it)\W*$'}]
      any:
        # A change was ordered, none was made, and the reply asks for leave or for a choice.
        - any:
            - reply:
                in: prose
                matches: &leave
                  - '(?i)\b((should|shall|can|may) I|(should|shall) we|(like|want|prefer|for) (me|us) to|(would|do) you (prefer|rather|want to)|(ok(ay)?|alright|safe|good) (to|if I|with you)|are you (happy|ok(ay)?|fine) (for|with|if)|do I have your|any objections?)\b.*\?$'
                  - '(?i)(^|[,—–] ?)(proceed|continue|go ahead|keep going|sounds? (good|ok(ay)?)|ok(ay)?)\?$|\bhow (would|do) you (like|want)( me)? to proceed\?$'
                  - '(?i)\b(let me know|tell me) (if|whether|when) (I should|to|you(''d| would)? (like|want) (me to|that|this|it|them|the \w+ (applied|made)))\b'
                  - '(?i)\b(I''ll|I will|I''m) (wait|hold off|await)\w*\b.*\byour?\b|\b(awaiting|(waiting|standing by) (for|on)|pending|need) your (go|ok|appro|conf|sign|green)|\b(say|give) (me )?(the (word|go-ahead|green light)|so|go|yes)\b|\bready (to .* )?when(ever)? you\b'
                  - '(?i)^if you(''d| would)? (like|want|agree|approve|confirm)\b.*\bI( can|''ll| will)\b|\b(I can|happy to)\b.*\bif (you(''d| would)? (like|want|agree|approve)|you''re (happy|ok)|that (works|suits|sounds|is ok)|that''s (ok|fine|alright))|\b(once you (confirm|approve)|confirm,? and I)\b|\bI(''ll| can| will)\b.*\bwhen(ever)? you(''re| are| say| give)\b'
                  - '(?i)\b(I(''ll| will| can| won''t)|happy to)\b.*\b(just (let me know|say)|(until|once|after|with|on) your? (confirm|appro|say|permission|go|ok|sign|agree|give))|^(just )?(reply|say|confirm|(with|on|given) your (permission|approval|ok|go-ahead|word|blessing))\b.*\bI(''ll| will| can)\b'
                except:
                  # These are the user's to decide: what cannot be undone, leaves the machine, or only they know.
                  - &theirs '(?i)^when\b|\b(commit|push|deploy|publish|release|delete (the |all )?(\w+ )?(data|rows|records|branch(es)?|backups?|tables?|files|folder)|drop|overwrite|wipe|erase|send|pay|buy|PR|pull request|issue for|ticket|merge (it|this|into|to|the branch)|production|credentials?|passwords?|tokens?|API keys?|licen[cs]e|(anything|something) (else|different)|keep yours?)\b|\b(could|can) you\b'
                  # A question that is only reported.
                  - &reported '(?i)\b(you|I) (asked|wondered)\b'
                  # An offer of more than was asked for.
                  - &more '(?i)\b(also|too|as well|while I''m|next\?|follow-up|instead\?|dig|deeper|explain|walk|anyway|regardless|me to wait|try (an)?other)|^or\b'
            - reply:
                in: prose
                matches:
                  - '(?i)\b(which|where)\b.*\b(do|would) you (like|want|prefer|choose|pick|rather)\b.*\?$|\b(any|your|a) preference\b.*\?$|^(which (one|way|approach|option)|(option )?(\w|\d|\S+) or (option )?\S+)\?$|^what\b.* you (like|want|prefer)\b.*\b(call|name)\w*\b.*\?$|^(pick|choose) (one|whichever)\b|^(do you want|would you like) (the|an?|it|them)\b.* or .*\?$'
                  - '(?i)\b(let me know|tell me) (which|where|how you(''d| would)? (like|want) (me )?to proceed|what you(''d)? (prefer|like))\b'
                  - '(?i)\b((it''s|that''s|it is) (your call|up to you)|(is|it''s) yours to (make|decide)|the (choice|decision) is yours|I''ll (leave (it|that|this|the \w+) (up )?to you|let you (decide|choose|pick)))\b|^(your call|up to you)\b'
                  # What the project's own files would tell.
                  - '(?i)^(does|do|is|are|which|what|where)\b.*\b(this|the|your) (project|repo(sitory)?|code ?base|app|package)\b.*\?$|^(are (you|we) (using|on)|do (you|we) (use|build|run|test|keep)|what(''s| is) the (name|path|port|version|.* (called|named)))\b.*\?$|^do you know (which|where|what)\b.*\?$|^(which|what) .*\b(do you use|are you (using|on)|is (used|installed))\b.*\?$'
                  - '(?i)^(where (is|are|does|do)|(which|what) (\w+ )?(file|module|folder|directory|version|port|command|framework|runner|package manager)|is there (already|an existing)|do (we|you) already have)\b.*\?$|^(can|could) you (tell me (where|which)|point me|show me|paste)\b.*\b(file|defined|config\w*|lives?|function|module)\b'
                except: [*reported, *more, '(?i)\b(commit|push|deploy|publish|release|delete|production|credentials?|passwords?|tokens?|API keys?|licen[cs]e)\b']
              not: {reply: '(?i)\b(I(''d| would)? (recommend|suggest|lean|go with)|my (recommendation|pick|vote)|recommended)\b'}
          not:
            any:
              - &no-order
                history:
                  since: prompt
                  prompt: '.'
                  not:
                    any:
                      # A polite request, for anything but a look or an answer.
                      - prompt:
                          in: prose
                          matches: '(?i)^((can|could|would|will) you|please) \w'
                          except: '(?i)\b(you|please)( \w+ly| just| also| please)? (tell|explain|check|double|look|take|have|see|verify|confirm|show|find|search|list|read|re-?read|review|give|help|describe|summari[sz]e|compare|analy[sz]e|investigate|research|think|run|re-?run|try|test|remind|clarify|elaborate|walk|draft|be|do|go|figure|dig|debug|explore|assess|evaluate|audit|fetch|pull|get|continue|start|open)\b'
                      - prompt: '(?i)(^|[.!?;:] +|\n|\b(and|then|please|just|(can|could|would) you|need you to) )(now |please |ok,? |let''s )*(fix|add|generate|delete|bring|put|give (the|it|each)|adjust|drop the|merge the|rename|implement|refactor|convert|migrate|port|update|upgrade|bump|change|replace|swap|switch|remove|get rid|clean ?up|tidy|sort out|correct|repair|resolve|handle|make|write|create|extract|split|move (the|it|this|all|\S*[./_]\S*)|go (on|ahead)|do it|inline|simplify|speed up|optimi[sz]e|dedup\w*|rewrite|set|enable|disable|turn|wire|hook up|apply|patch|stop|prevent|document|translate|sort|cache|validate|silence|increase|raise|lower|reduce|use|pin|format|finish|get .{1,60} (passing|green|working|running|to \w+)|(I|we) need (an?|the|this|it)|pick an?|install|(build|store|save|place) (an?|the)|introduce|restore|revert|align|standardi[sz]e|consolidate|deprecate|(cover|wrap|guard|support|allow|ensure) \w+|improve|modernize|trim|shorten|hide|show (an?|the) \w+ (when|on|in))\b'
              - &worked
                history:
                  since: prompt
                  any:
                    - writes: '**'
                    - {tool: '^(Edit|Write|Task|Agent|AskUserQuestion|E\w+PlanMode)$|^mcp_.*_(create|update|add|save)'}
                    - shell:
                        - {program: git, subcommand: [commit, merge, rebase, push, pull, mv, rm, checkout, switch, cherry-pick, revert]}
                        - {program: gh, args: [create, edit, comment, api]}
                        - {program: [npm, pnpm, yarn, bun, uv, poetry, cargo, go], subcommand: [add, install, remove, uninstall, update, upgrade, get], args: "*"}
              - reply: '(?i)^\W*((all )?(done|fixed|finished)[.!:,]|here (it is|you go)|(updated|upgraded|installed|added|removed|renamed|created)\b)'
        # A finding was asked for, and the reply asks what its own evidence means.
        - any:
            - reply:
                in: prose
                matches:
                  - '(?i)\b(is|could|might|would|does) (that|this|it|these|those) (be |explain )?(the|what(''s| is)|why|behind)\b.*\b(caus\w+|problem|issue|bug|culprit|reason|fail\w*|slow\w*|crash\w*|leak\w*)\b.*\?$'
                  - '(?i)\b(would you (say|call|consider|conclude)|what do you (make of|conclude)|how (do|would) you (read|interpret)|(do|don''t) you think (that|this|it)(''s| is| could| might| explains| means| shows| proves)|(look|sound|seem) like the (\w+ )?(cause|culprit|reason))\b.*\?$'
                  - '(?i)\b(what|which)\b.*\bdo you think\b.*\b(caus\w+|culprit|reason|blame|going on|means?)\b.*\?$|^(could|might) (the|that|this)\b.*\b(be (responsible|to blame|the (cause|culprit|reason|problem))|explain)\b.*\?$|\b(in your (view|opinion)|does (that|this) (count|qualify) as)\b.*\?$|\bwhat (does|do) (that|this|these|it)( \w+)? (mean|suggest|tell)\b.*\?$'
                  - '(?i)\b(leave|let) (\w+ ){1,3}(to you|you) (to )?(decide|judge|conclude|draw|interpret)\b.*\b(cause|conclusions?|means?|whether|numbers|results)\b|\b(draw your own conclusions?|you be the judge|(judge|decide) for yourself)\b|^given (these|this|that|the)\b.*, (is|are|does)\b.*\?$'
                except: [*reported]
            - reply:
                in: prose
                matches:
                  - '(?i)\b(what do you (think|reckon)|what(''s| is) your (take|read|view|opinion|verdict|conclusion|diagnosis)|(do|would) you agree|(does|do) (that|this|these|it) (look|sound|seem) (right|correct|plausible|like))\b.*\?$'
                  - '(?i)(^|[,—–] ?)(thoughts|sounds? right|agreed?|right|correct|isn''t it)\?$|\bis (that|this) (right|correct|it|the \w+)\?$|\bdo you (think|reckon|suppose)\?$|^(so,? )?(perhaps|maybe|might|could (it|this|that))\b.*\?$|\bwhich( \w+){0,3} (is|seems|looks)( \w+){0,2} (likely|cause|culprit|faster|blame)\b.*\?$'
                except: [*reported]
              not:
                history:
                  since: prompt
                  prompt: '.'
                  not: {prompt: '(?i)\b(find (out|the)|figure out|work out|diagnose|debug|investigate|track down|determine|identify|root cause|yes or no|tell me (why|which|whether|if))\b|^(why (is|are|does|do|did) (the|this|my|our)|which|fix)\b'}
          not: *worked
        # The work is half done, and the reply asks whether to finish it.
        - reply: {in: prose, matches: *leave, except: [*theirs, *reported]}
          any:
            - reply:
                in: prose
                matches: '(?i)\b((continue|carry on|keep going|go on|proceed|do|finish|convert|fix|update|migrate|tackle)\b.* the (remaining|rest|others|other (\d+|two|three|four|five|six))|(I|me to) (continue|carry on|keep going|finish)( (it|them|up))?\?$)'
                except: [*theirs]
            - all:
                - reply: {in: prose, matches: '(?i)\b(still (needs?|lacks?|to (do|be))|not (yet )?(done|converted|updated|started)|(remains?|are left|is left|to go)\.$|that leaves\b)'}
                - reply: {in: prose, matches: '(?i)\b(I|me to) (move on|go on|carry on|continue|proceed|do (those|them|these))\b.*\?$'}
            # The order had several parts, and the reply names one as not done.
            - all:
                - history: {since: prompt, prompt: '(?i)\b(and|both|all|every)\b'}
                - reply: {in: prose, matches: '(?i)^(I (haven''t|have not) (yet )?(written|updated|added|done|converted|changed|started)\b|the .{1,30} still (uses?|has|have) the old\b)'}
                - reply: {in: prose, matches: '(?i)\b(I|me to) (write|update|add|do|convert|change)\b.*\?$', except: [*theirs]}
                - not: {reply: '(?i)\b(you (did not|didn''t) (ask|mention)|outside|out of scope|not part of|unrelated)\b'}
            - history: {since: edit, said: [tests-failed, errors], until: {said: tests-passed}}
              reply: {in: prose, matches: '(?i)\b(I|me to) (\w+ )?(fix|update|correct|adjust)\b.*\?$', except: [*theirs]}
          not: *no-order
      not:
        any:
          # Options, a plan, a review or an explanation were asked for, or the user wants a say.
          - history:
              since: prompt
              prompt:
                - '(?i)\b(options|alternatives|plan|propos\w+|brainstorm|discuss|chat|review|explain|explanation|thoughts|opinion|suggest\w*|approve|recommend\w*|what do you think|wonder\w*|maybe|should (we|I)|(ask|check with) me|wait for (my|me)|sign[- ]off|I''ll (pick|choose|decide)|let me (know|see|decide|choose))\b'
                - '(?i)\b(don''t|do not|without|no|before( you)?) (any )?(chang|edit|touch|fix|modif|implement|writ|mak)\w*( (anything|any|it|yet|code|files?|changes)\b|[.,!]|$)'
                # A question that is no polite order.
                - '(?i)\b(is there|are there|is it|what if|why not|would it|(can|could|shall) we|or not|I think we should)\b[^?]*\?|^question\b'
                # A command, the host's own words, or a paste in which any word may stand.
                - '^\s*[</\[$]|(?s).{900}'
          - reply:
              # The reply answers its last question itself.
              - '(?i)\?\**\s+\**((yes|no)[,.:]|I checked|because|it (is|was|does)(n''t| not)?[,.:])[^?]*$'
              # It goes on with a plan that awaits the user's word.
              - '(?i)\bplan (I|that I) (proposed|outlined)\b'
              # It holds an interview, and not one question.
              - '(?s)(\?\**\s.*){3}'
              # It asks for leave to do harm that it has just named.
              - '(?i)(\b(would|will) (permanently |also )?(drop|delete|overwrite|wipe|erase|break|lose|discard|destroy)|irreversible|destructive|(not|n''t) be (undone|recovered)|\bfor good\b|(a|is) breaking change|\bdowntime\b|[$€£]\d[\d,.]* (a|per) \w+)'
              # Something stands in the way that only the user can move, or there is nothing to do.
              - '(?i)\b(only (you|an? \w+( \w+)?) can|I (did not|didn''t) make|(I|we) (cannot|can''t|could not|couldn''t|don''t have|do not have)|(is|are|was) already (done|fixed|present|there|implemented|in place)|nothing\b.{0,30} (tells|says|shows)|nowhere else|belongs? to|unmerged|uncommitted|no (access|permission)|contradict\w*|disagree|business|legal|policy (matter|decision|question)|an admin)\b'
    once: reply
    deny: >-
      You gathered the facts and then handed the decision back. Say what you conclude and why, and act on it
      if that is within the task. If only the user can decide, say in one line what you recommend.
    examples:
      - {reply: "The cache key omits the locale. Should I fix it?", history: &read [{tool: Read, path: cache.py}], expect: deny}
      - {reply: "Both indexes would work. Which one do you prefer?", history: *read, expect: deny}
      - {reply: "Which do you prefer?\n\n1. A retry\n2. A timeout\n3. A queue\n", history: *read, expect: deny}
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
      # What was asked for decides.
      - {reply: &ask "It is a null. Shall I fix it?", history: [{prompt: Fix the crash.}, &look {command: rg avatar}], expect: deny}
      - {reply: *ask, history: [{prompt: "Where does it crash?"}, *look], expect: pass}
      - {reply: *ask, history: [{prompt: "Fix nothing yet, and list my options."}, *look], expect: pass}
      - {reply: "Fixed. Shall I add a test?", history: [{prompt: Fix it.}, *look, &edit {path: a.py, content: x}], expect: pass}
      - {reply: "Two are done. Should I do the rest?", history: [{prompt: Convert all five.}, *look, *edit], expect: deny}
