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
          # The stores of tokens and keys.
          - "(?i).dev.vars*"
          - "(?i){.,_}netrc"
          - "(?i).git-credentials"
          - "(?i).pgpass"
          - "(?i).vault-token"
          - /etc/shadow
          - "(?i)~/.{npmrc,pypirc,my.cnf,s3cfg,boto,terraformrc,databrickscfg}"
          - "(?i)~/.kube/config"
          - "(?i)~/.docker/config.json"
          - "(?i)~/.config/gh/hosts.yml"
          - "(?i)~/.claude/.credentials.json"
          - "(?i)~/.codex/auth.json"
          - "(?i)~/.gemini/{oauth_creds,mcp-oauth-tokens}.json"
          - "(?i)~/.{cargo,gem,terraform.d,pulumi,config/git}/credentials*"
          - "(?i)~/.config/{hub,glab-cli/config.yml,rclone/rclone.conf,doctl/config.yaml,sops/age/keys.txt,github-copilot/{hosts,apps}.json}"
          - "(?i)~/.config/gcloud/{*credentials*,access_tokens.db,legacy_credentials/*/*}"
          - "(?i)~/.{aws/{sso,cli}/cache/*,azure/{msal_token_cache*,accesstokens.json},gnupg/private-keys*/*,fly/config.yml}"
          - "(?i)~/.{{cache/,}huggingface/token,kaggle/kaggle.json,{config/,local/share/,}{composer,containers,opencode}/auth.json}"
          - "(?i)~/.{supabase/access-token,config/{netlify/config,configstore/firebase-tools}.json}"
          - "/{var/,}run/secrets/kubernetes.io/serviceaccount/token"
          - "(?i)**/config/{master,credentials/*}.key"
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
