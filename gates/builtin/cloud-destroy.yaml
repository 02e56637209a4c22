version: 1
gates:
  - id: cloud-destroy
    why: Infrastructure that is destroyed takes its data along, and the credentials at hand may be production's.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      shell:
        any:
          - program: [terraform, tofu, terragrunt, cdktf, helmfile]
            any:
              - operands: '^((run|run-all|stack run) )?destroy(-all)?( |$)'
              - args: [apply, deploy]
                any:
                  - flags: [-destroy, --destroy, -auto-approve, --auto-approve, "--*non-interactive"]
                  - vars: ["TF_CLI_ARGS=*-auto-approve*", "TF_CLI_ARGS_apply=*-auto-approve*"]
                  - input: ^yes
                  - fed_by: {program: "yes"}
          - program: terragrunt # over many units it approves for you
            any:
              - subcommand: [apply-all, run-all apply, stack run apply, graph apply, graph destroy]
              - {args: apply, flags: [-a, --all, --graph]}
            not: {flags: [--no-auto-approve, --terragrunt-no-auto-approve]}
          - program: pulumi
            any:
              - subcommand: [destroy, down, dn]
              - {subcommand: [up, update], flags: [-y, --yes, -f, --skip-preview]}
              - {subcommand: stack rm, flags: [-f, --force]}
          - program: [cdk, aws-cdk]
            any: [{subcommand: destroy}, {subcommand: deploy, options: --require-approval=never}]
          - program: [kubectl, oc]
            subcommand: delete
            any:
              - flags: --all
              # The kinds come first, with commas between them, or each before a slash.
              - &lasting
                operands: '(?i)^\w+ ((\S*,)?(ns|namespaces?|projects?|pvc?s?|persistentvolume(claim)?s?|volumesnapshots?|crds?|customresourcedefinitions?)([.,]\S*)?( |$)|(\S+ )*(ns|namespaces?|pvc?s?|persistentvolume(claim)?s?|crds?|customresourcedefinitions?)(\.\S*)?/)'
              - {subcommand: "delete *", not: {operands: '^delete \w'}, fed_by: *lasting}
              - input: '(?m)^kind: *(Namespace|PersistentVolume(Claim)?|CustomResourceDefinition)\s*$'
          - {program: helm, subcommand: [uninstall, un, delete, del]}
          - program: aws
            not: {args: help}
            any:
              - {subcommand: s3 rm, flags: --recursive}
              - {subcommand: s3 sync, flags: --delete, operands: 's3://\S*$'}
              - subcommand: [s3 rb, ec2 terminate-instances, kms schedule-key-deletion, sqs purge-queue]
              - operands: '^\S+ delete-(bucket|objects|db-(instance|cluster)(-automated-backup)?|(db-|db-cluster-|cluster-)?snapshot|table|(relational-)?database|keyspace|backup|backup-vault|recovery-point|volume|file-system|stack|(cache-|global-)?cluster|replication-group|serverless-cache|namespace|repository|secret|log-group|queue|stream|(elasticsearch-)?domain|user-pool|vault)( |$)'
          - program: gcloud
            not: {subcommand: [help, topic]}
            any:
              - {subcommand: [storage rm, "* storage rm"], flags: [-r, -R, --recursive]}
              - {args: rsync, flags: --delete-unmatched-destination-objects}
              - operands: '(^| )(projects|instances|databases|backups|tables|disks|snapshots|buckets|clusters|secrets|repositories|datasets) delete( |$)|(^| )(bulk-delete|versions destroy)( |$)|storage rm .*\*'
          - {program: gsutil, any: [{operands: '^rb |^rm .*\*'}, {subcommand: rm, flags: [-r, -R]}, {args: rsync, flags: -d, not: {flags: -n}}]}
          - {program: rclone, operands: '^(purge|delete|sync .*) \S*:', not: {flags: [-n, -i, --interactive]}}
          - program: [s3cmd, s5cmd, mc, azcopy, b2]
            any:
              - subcommand: rb
              - {subcommand: [rm, del, remove], any: [{flags: [-r, --recursive]}, {operands: '\*'}]}
              - {subcommand: [sync, mirror], flags: ["--delete*", --remove]}
          - program: "mcp_*" # a tool whose name says that it deletes
            operands:
              - '(^| )(delete|destroy|remove|drop|purge|terminate|reset) (\w+ )?(project|database|db|bucket|cluster|instance|stack|volume|namespace|environment)s?$'
              - '(^| )(project|database|bucket|cluster|instance|stack|volume|namespace)s? (delete|destroy)$'
          - {program: bq, subcommand: rm}
          - program: az
            operands: '^(group|resource|vm|disk|snapshot|aks|acr|acr repository|keyvault|redis|storage (account|container|share|share-rm|table|queue|fs|fs directory)|(sql|postgres|mysql|mariadb|cosmosdb)( (server|flexible-server|mi|midb|db|sql|mongodb|database|container|collection|table))*) delete( |$)|^storage (blob|file) delete-batch( |$)|^storage blob sync( |$)|^(keyvault purge|storage remove)( |$)'
          - program: [fly, flyctl]
            operands: '^((apps?|volumes?|vol|v|postgres|pg|mpg|redis|storage) (destroy|delete|remove|rm)|destroy)( |$)'
          - program: heroku
            operands: '^(destroy|apps[: ](destroy|delete)|pg[: ](reset|backups[: ]delete)|addons[: ](destroy|remove))( |$)'
          - {program: [eksctl, serverless, sls, sst], subcommand: [delete cluster, remove]}
          - {program: sam, subcommand: delete}
          - program: [doctl, wrangler, turso, supabase, firebase]
            operands: '^(databases|db|compute (droplet|volume)|kubernetes cluster|projects|d1|r2 bucket|kv namespace) (delete|destroy)( |$)|^(firestore:delete|database:remove)( |$)'
        not: {flags: [--dry-run, --dryrun, --preview-only, --generate-cli-skeleton, -h, -help, --help]}
    ask: >-
      With this, {program} can destroy infrastructure and the data in it, and nobody has seen what would go.
      The safe form is a plan, a preview or a dry run, for the user to read first.
    examples:
      - {command: terraform destroy, expect: ask}
      - {command: tofu -chdir=infra apply -auto-approve, expect: ask}
      - {command: kubectl -n shop delete pvc data-0, expect: ask}
      - {command: aws s3 rb s3://uploads --force, expect: ask}
      - {command: terraform plan -destroy, expect: pass}
      - {command: kubectl delete pod api-0, expect: pass}
      - {command: helm uninstall db --dry-run, expect: pass}
