version: 1
drain:
  - id: go-vet
    why: Vets the edited packages and those that import them.
    runner: go-vet
    nearest: go.mod
    # With -trimpath in GOFLAGS, vet's cache would give the paths of another checkout.
    run: go vet -trimpath=false {targets}
    parallel: true
    failures: '^(vet: )?\S+\.go:\d+:\d+: '
    not_started:
      - '^go: (go\.mod file not found|cannot find main module|go\.mod requires go|download go)'
      - 'does not contain main module'
