version: 1
gates:
  - id: drop-data
    why: A database is in no commit, and a reset that is meant for a test can reach real data.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      shell:
        any:
          - {program: dropdb, not: {max_args: 0}}
          - program: [psql, pgcli, usql, mysql, mysqlsh, mariadb, mycli, "sqlite*", litecli, duckdb, "clickhouse*", sqlcmd,
                      sqlplus, snow, snowsql, trino, cockroach, cqlsh, turso, bq, wrangler, heroku, prisma, supabase,
                      typeorm, wp, rails]
            not: {any: [{args: ":memory:"}, {program: duckdb, max_args: 0}]}
            sql: &erasing
              matches:
                - '(?i)(^|\b(begin|then|else|loop|not null) |^if .*\) )drop (database|schema|keyspace|table|owned)\b'
                - '(?i)(^|\bbegin |^(begin )?if .* then )truncate( [^(]|["`])'
                - '(?i)(^|^with .*\) |\b(begin|then|else|loop) |\banalyze\b.* )delete ((\S+ )*from\b|\S+$)'
              except: '(?i)^create |\bdelete\b.*\bwhere\b'
          - {program: ["python*", manage.py, django, django-admin], args: dbshell, sql: *erasing}
          - {program: [psql, mysql, "sqlite*"], fed_by: {args: sqlflush}}
          - program: [mongosh, mongo]
            sql: '\.(dropDatabase|drop) ?\(|\.(deleteMany|remove) ?\( ?(\{ ?\})? ?[,)]|Command\( ?\{ ?drop(Database)? ?:'
          - program: [redis-cli, valkey-cli, keydb-cli]
            any: [{operands: '(?i)^flush(all|db)( |$)'}, {max_args: 0, input: '(?im)^\s*flush(all|db)(\s|$)'}]
          - program: "mcp_*" # a tool whose name says that it erases
            operands: '(^| )((drop|truncate) (table|schema|collection)s?|delete (table|schema)s?|(drop|delete|reset|wipe|flush) (database|db)|flush ?(all|db)|delete all (keys|rows|documents|records))$'
          # The frameworks' own resets.
          - program: prisma
            any: [{subcommand: migrate reset}, {subcommand: db push, flags: [--force-reset, --accept-data-loss]}]
          - program: [rails, rake, ruby]
            operands: '(^| )db:(drop|reset|purge|truncate_all|migrate:reset|schema:load|seed:replant)(:\w+)?( |$)'
            not: {flags: [-n, -g, -T, --tasks, -D, --describe]}
          - {program: [manage.py, django, django-admin], subcommand: [flush, reset_db, reset_schema]}
          - {program: "python*", operands: '^\S*manage\.py (-\S+ (\S+ )?)*(flush|reset_db|reset_schema)( |$)'}
          - program: ["php*", artisan, console, symfony, node, drush]
            operands:
              matches: '(^| )(migrat(e|ion):(fresh|refresh|reset)|db:wipe|doctrine:(database|schema):drop|d:[ds]:d|sql[:-]drop)( |$)'
              except: '(^| )(help|list|test) '
          - program: [mix, "sequelize*", "typeorm*", mikro-orm, liquibase, "mvn*", "gradle*"]
            operands:
              matches: '(^| )(ecto\.(drop|reset)|db:drop|db:migrate:undo:all|schema:(drop|fresh)|migration:fresh|drop-all|dropAll|flyway:clean|flywayClean)( |,|$)'
              except: '^help '
          - program: [supabase, wp, diesel, sqlx, cargo, dotnet, dotnet-ef, atlas, alembic, flask]
            operands: '^(ef |sqlx )?(db|database|schema) (reset|drop|clean|update 0)( |$)|(^| )downgrade base$'
          - program: [mysqladmin, mariadb-admin, dbmate, migrate, flyway, goose, sqlite-utils]
            args: [drop, drop-table, clean, reset]
            not: {args: [new, create, help]}
          - {program: ["python*", manage.py, django, django-admin], operands: '(^|manage\.py )migrate \w+ zero( |$)'}
          - {program: drizzle-kit, subcommand: push, flags: --force}
          - {program: knex, args: "migrate:rollback", flags: --all}
        not:
          any:
            - flags: [--help, --version, --dry-run, --pretend, --dump-sql]
            - {flags: -h, not: {any: [{options: "-h=*"}, {program: [migrate, flyway, liquibase, goose]}]}} # as in -path
            - {program: [alembic, flask], flags: --sql}
            # An interpreter passes its script's flags on as operands.
            - {program: ["python*", "php*", node, ruby], operands: ' (-h|--help|--pretend|--plan|--dump-sql)( |$)'}
    ask: >-
      With this, {program} erases a database, a table or all of its rows, and only a backup can bring them back.
      The safe forms are a migration, a DELETE with a WHERE, or a dump first.
    examples:
      - {command: npx prisma migrate reset --force, expect: ask}
      - {command: bin/rails db:drop, expect: ask}
      - {command: docker compose exec db psql -c 'TRUNCATE orders', expect: ask}
      - {command: "echo 'DELETE FROM users;' | mysql shop", expect: ask}
      - {command: redis-cli -n 2 flushdb, expect: ask}
      - {command: npx prisma migrate deploy, expect: pass}
      - {command: psql -c 'DELETE FROM users WHERE id = 7', expect: pass}
      - {command: git commit -m 'DROP TABLE coupons', expect: pass}
