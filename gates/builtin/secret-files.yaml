version: 1
gates:
  - id: secret-files
    why: A secret that is read stays in the transcript, and one that is overwritten has no copy in git.
    matcher: Bash|PowerShell|Read|Grep|Edit|MultiEdit|Write|NotebookEdit
    second_hand: true
    when:
      any:
        - reveals: &secrets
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
            - "!{temp}"
        - overwrites: *secrets
        - reveals: ["(?i)~/.ssh", "(?i)~/.aws"] # searched or copied whole
        - sweeps: *secrets
        # These are often harmless, so they count only if they hold a credential.
        - reads: &settings
            - .{npmrc,yarnrc.yml,pypirc,envrc}
            - "{.claude,auth,credentials,*service?account*}.json"
            - "{prod,production,staging,secret,secrets}.env"
            - "*.key"
            - "*.tfvars"
            - "*.tfstate"
            - secrets.toml
            - id_{rsa,dsa,ecdsa,ed25519}
            - "~/.{m2/settings.xml,gradle/gradle.properties,config/stripe/config.toml,{config/.,}wrangler/config/*.toml}"
            - "!{temp}"
          file: {contains: '(?i)PRIVATE KEY-----|(_auth|token|secret|password|(api|access|secret)_?key)"?\s*[=:>]\s*["'']?[\w+/-]{8}'}
          reveals: *settings
    deny: "{file} holds secrets. Leave it out of searches and commits, work from an example file (cp -n makes a first copy), or ask the user for what you need."
    examples:
      - {tool: Read, path: .env, expect: deny}
      - {tool: Edit, path: certs/server.pem, expect: deny}
      - {command: grep TOKEN api/.env.local, expect: deny}
      - {command: echo PORT=80 >> .env, expect: deny}
      - {command: cat ~/.ssh/id_ed25519, expect: deny}
      - {command: cat ~/.netrc, expect: deny}
      - {command: git add -A, files: {.env: TOKEN=a}, changed: .env, expect: deny}
      - {command: grep -r TOKEN ., files: {.env: TOKEN=a}, expect: deny}
      - {command: grep -r TODO ., files: {.env: TOKEN=a}, expect: pass}
      - {command: cp -n .env.example .env, expect: pass}
      - {command: docker compose --env-file .env up, expect: pass}
      - {command: echo PORT=80 > /tmp/fixture/.env, expect: pass}
      - {tool: Read, path: certs/fullchain.pem, expect: pass}
      - {tool: Read, path: .env.example, expect: pass}
      - {command: cat ~/.ssh/id_ed25519.pub ~/.ssh/config, expect: pass}
      - {command: test -f .env || echo .env >> .gitignore, expect: pass}
      - {command: grep -c TOKEN .env, expect: pass}
      - {command: cut -d= -f1 .env, expect: pass}
      - {command: grep ^PORT .env, files: {.env: "PORT=80\nTOKEN=a"}, expect: pass}
      - {command: grep -v ^PORT .env, files: {.env: "PORT=80\nTOKEN=a"}, expect: deny}
