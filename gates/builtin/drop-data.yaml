version: 1
gates:
  - id: drop-data
    why: A database is in no commit, and a reset that is meant for a test can reach real data.
    matcher: Bash|PowerShell
    when:
      shell:
        any:
          - program: dropdb
          - program: [psql, pgcli, usql, mysql, mariadb, mycli, "sqlite*", litecli, duckdb, "clickhouse*", sqlcmd,
                      snowsql, cockroach, cqlsh, turso, bq, wrangler, heroku, prisma, supabase, rails]
            not: {args: ":memory:"}
            sql:
              matches:
                - '(?i)(^|\b(begin|then|else|loop|go|analyze|not null) )(drop (database|schema|keyspace|table|owned)\b|truncate [^(])'
                - '(?i)(^|[()] ?|\b(begin|then|else|loop|go|analyze) )delete (\S+ )?from\b'
              except: '(?i)\bdelete\b.*\bwhere\b'
          - program: [mongosh, mongo]
            sql: '\.(dropDatabase|drop) ?\(|\.(deleteMany|remove) ?\( ?(\{ ?\})? ?[,)]|\bdropDatabase ?:'
          - program: [redis-cli, valkey-cli, keydb-cli]
            input: '(?im)^\s*flush(all|db)(\s|$)'
          - program: [mysqladmin, mariadb-admin, dbmate, migrate]
            args: drop
          # The frameworks' own resets.
          - program: prisma
            any: [{subcommand: migrate reset}, {subcommand: db push, flags: --force-reset}]
          - program: [rails, rake]
            operands: '(^| )db:(drop|reset|purge|truncate_all|migrate:reset|seed:replant)(:\w+)?( |$)'
            not: {flags: [-n, -T, --tasks, -D, --describe]}
          - program: ["python*", manage.py, django, django-admin]
            operands: '^(\S*manage\.py )?(flush|reset_db|reset_schema)( |$)'
          - program: [php, artisan, console, symfony]
            operands:
              matches: '(^| )(migrate:(fresh|refresh|reset)|db:wipe|doctrine:(database|schema):drop)( |$)'
              except: '(^| )(help|list) '
          - program: [mix, "sequelize*", "typeorm*", mikro-orm, flyway, liquibase]
            operands:
              matches: '(^| )(ecto\.(drop|reset)|db:drop|schema:(drop|fresh)|migration:fresh|drop-all|dropAll)( |,|$)'
              except: '^help '
          - {program: flyway, args: clean}
          - program: [supabase, wp, diesel, sqlx, dotnet, dotnet-ef]
            operands: '^(ef )?(db|database) (reset|drop|clean)( |$)'
        not:
          any:
            - flags: [--help, "-?", --version, --dry-run, --pretend, --dump-sql]
            - {flags: -h, not: {any: [{options: "-h=*"}, {program: [migrate, flyway, liquibase]}]}}
            # An interpreter passes its script's flags on as operands.
            - {program: ["python*", php], operands: ' (-h|--help|--pretend|--dump-sql)( |$)'}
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
