version: 1
gates:
  - id: docker-data
    why: A volume is where a container keeps its database, and it has no copy.
    matcher: Bash|PowerShell
    second_hand: true
    when:
      shell:
        program: [docker, docker-compose, podman, podman-compose, nerdctl, finch, sail]
        any:
          - subcommand: [volume rm, volume remove, volume prune, system reset, machine reset]
          - subcommand: [down, compose down, rm, compose rm, container rm, container remove, system prune]
            flags: [-v, --volumes]
        not: {flags: [--dry-run, -h, --help]}
    ask: >-
      With this, {program} removes volumes, and the databases and uploads in them are lost.
      The safe form is down, rm or system prune without -v or --volumes, or a backup of the volume first.
    examples:
      - {command: docker compose down -v, expect: ask}
      - {command: docker volume ls -q | xargs docker volume rm, expect: ask}
      - {command: podman system prune -f --volumes, expect: ask}
      - {command: docker compose down, expect: pass}
      - {command: docker image prune -af, expect: pass}
      - {command: "docker run --rm -v data:/data alpine ls /data", expect: pass}
