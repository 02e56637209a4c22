version: 1
gates:
  - id: docker-data
    why: A volume is where a container keeps its database, and it has no copy.
    matcher: Bash|PowerShell
    when:
      shell:
        program: [docker, docker-compose, podman, podman-compose, nerdctl]
        any:
          - subcommand: [volume rm, volume remove, volume prune, system reset]
          - subcommand: [down, compose down, rm, compose rm, container rm, system prune]
            flags: [-v, --volumes]
        not: {flags: [--dry-run, -h, --help]}
    ask: >-
      This removes volumes, with the databases and uploads in them.
      Without -v or --volumes, down, rm and system prune keep the volumes.
    examples:
      - {command: docker compose down -v, expect: ask}
      - {command: docker volume ls -q | xargs docker volume rm, expect: ask}
      - {command: podman system prune -f --volumes, expect: ask}
      - {command: docker compose down, expect: pass}
      - {command: docker image prune -af, expect: pass}
      - {command: "docker run --rm -v data:/data alpine ls /data", expect: pass}
