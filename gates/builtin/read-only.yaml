version: 1
gates:
  - id: read-only
    why: A prompt for every ls teaches the user to approve without reading.
    matcher: Bash
    when:
      only_reads:
        except: # as in secret-files
          - (?i).env
          - (?i).env.*
          - (?i)*.pem
          - "!(?i){,*[-_.]}{cert,certificate,crt,csr,chain,fullchain,ca,cacert,cacerts,rootca}{,[0-9],[0-9][0-9],[-_]20[0-9][0-9]}.pem"
          - "!(?i){,*[-_.]}{ca[-_]{root,bundle,certs,certificates},intermediate,dhparam,dhparams}.pem"
          - "!/etc/ssl/certs/*"
          - (?i){,*[-_.]}key[-_.]*.pem
          - "!(?i){,*[-_.]}{pub,public}{,key,[-_]key}.pem"
          - (?i)*{priv,secret}*.pem
          - (?i)~/.aws/credentials # spelt out, so that ~/.aws/* counts
          - (?i)**/.aws/credentials
          - (?i)**/.ssh/id_*
          - (?i)~/.ssh/**/* # a private key can have any name
          - "!(?i)*.pub"
          - "!~/.ssh/{config,known_hosts,authorized_keys,allowed_signers}*"
          - "!~/.ssh/config*/*"
          - "!(?i){.env*,*.}{example,sample,template,dist,tpl,defaults}"
    unless:
      field: {tool_input.dangerouslyDisableSandbox: "true"}
    allow: It only reads inside the project.
    examples:
      - {command: git status --short && git diff | head -50, expect: allow}
      - {command: cd src && grep -rn TODO ., expect: allow}
      - {command: grep -rn TOKEN ., files: {.env: ""}, expect: pass}
      - {command: gh pr view 12 --json title, expect: allow}
      - {command: gh api repos/a/b/issues -f title=x, expect: pass}
      - {command: cat .env, expect: pass}
      - {command: ls .., expect: pass}
      - {command: sort -o names.txt names.txt, expect: pass}
      - {command: npm test, expect: pass}
