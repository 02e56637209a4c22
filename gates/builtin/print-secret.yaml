version: 1
gates:
  - id: print-secret
    why: A secret that is printed stays in the transcript, and goes to the model's provider.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      shell:
        any:
          - shows: environment
            any:
              - {program: [env, printenv], max_args: 0, not: {flags: [-i, --ignore-environment, -S, --split-string]}}
              - {program: set, max_args: 0, not: {flags: "*"}}
              - {program: [export, declare, typeset], max_args: 0, not: {flags: [-f, -F]}}
              - {program: [cat, strings, tr, xargs], reads: "/proc/*/environ"}
              - {program: jq, operands: '^(env|\$ENV)$', flags: [-n, --null-input]}
              - {program: ps, operands: '^[auxw]*e[auxwf]*( |$)'}
              - {program: [docker, podman], args: inspect, options: ["--format=*.Config.Env*", "-f=*.Config.Env*"]}
              - {program: reg, operands: '(?i)^query \S*environment$'}
          - shows: output
            any:
              - program: [echo, printf, print, cat]
                not: {flags: -v}
                expands: &secret
                  matches: '(^|_)(SECRETS?|[A-Z]*PASSWORD|PASSWD|PASS|PASSPHRASE|[A-Z]*TOKEN|APIKEY|CREDENTIALS|PAT)(_|$)|_KEY$|^(DATABASE|DB|POSTGRES|MONGO|MONGODB)_UR[LI]$'
                  except: '(^|_)(PUBLIC|PUBLISHABLE|ANON|CACHE|SORT|PARTITION|PRIMARY|PROJECT|ISSUE|S3|OBJECT|MAX|HAS|USE)_|_(FILE|PATH|DIR|NAME|ID|ARN|URL_PATH|COUNT|LIMIT|LENGTH|TTL|TYPE|EXPIRY|SET)$|TOKEN_UR[LI]|APPLICATION_CREDENTIALS'
              - {program: [base64, xxd, od, hexdump], max_args: 0, expands: *secret}
              - {program: printenv, operands: *secret}
              - {program: [declare, typeset], flags: -p, operands: *secret}
              - program: [gh, glab]
                any: [{subcommand: auth token}, {subcommand: auth status, flags: [-t, --show-token]}]
              - {program: git, operands: '^credential(-\S+)? (fill|get)$'}
              - {program: [npm, pnpm, yarn], operands: '(?i)^(config )?get \S*(_auth|authToken|_password)'}
              - program: gcloud
                operands: '(^| )(print-(access|identity)-token|secrets versions access)( |$)'
                not: {flags: --out-file}
              - {program: az, subcommand: [account get-access-token, keyvault secret show, storage account keys list]}
              - program: aws
                any:
                  - operands: '^configure (export-credentials|get \S*(secret|token))|^\S+ get-(login-password|secret-value|session-token|authorization-token)( |$)'
                  - flags: --with-decryption
              - program: [kubectl, oc]
                any:
                  - {operands: '^get secrets?([ /]|$)', options: ["-o=*yaml", -o=json, "-o=*.data*", "--output=*yaml", --output=json, "--output=*.data*"]}
                  - {subcommand: config view, flags: [--raw, --flatten]}
                  - {subcommand: whoami, flags: [-t, --show-token]}
              - {program: security, subcommand: ["find-*-password", dump-keychain], flags: [-w, -g, -d]}
              - {program: [terraform, tofu], operands: '(?i)^output \w*(password|secret|token|(private|secret|api|access)_key)$'}
              - {program: dotnet, subcommand: user-secrets list}
              - {program: railway, operands: '^variables$', not: {flags: --set}}
              - {program: op, any: [{subcommand: read, not: {flags: [-o, --out-file]}}, {flags: --reveal}]}
              - program: [vault, heroku, fly, flyctl, doppler, pass, gopass, secret-tool, bw]
                operands: '^(kv get|print token|auth[: ]token|show|lookup|get password|secrets (get|download))( |$)|^(config|secrets)$'
                not: {any: [{flags: --only-names}, {program: [fly, flyctl], max_args: 1}]}
        not: {flags: [--help, --version]}
    ask: >-
      This prints or sends a secret, which then stays in the transcript. The safe forms test it ([ -n "$NAME" ]),
      list names only (env | cut -d= -f1), or hand it straight to the program that needs it.
    examples:
      - {command: printenv, expect: ask}
      - {command: env | grep -i token, expect: ask}
      - {command: echo $OPENAI_API_KEY, expect: ask}
      - {command: gh auth token, expect: ask}
      - {command: env | grep ^PATH, expect: pass}
      - {command: 'echo ${OPENAI_API_KEY:+set}', expect: pass}
      - {command: gh auth token | docker login ghcr.io --password-stdin, expect: pass}
