version: 1
drain:
  - id: cargo-test
    why: Tests the edited crates, and those of their workspace that depend on them.
    runner: cargo-test
    nearest: Cargo.toml
    run: cargo test --quiet --no-fail-fast {args}
    failures: ['^---- .* stdout ----$', '^error\[E\d+\]: ', '^error: could not compile ']
    # No line starts with "error", and none with "running" but this one.
    no_tests: '\A((running 0 tests|[^er\n].*)?\n)+test result: ok\. .*\s*\z'
    not_started:
      - '^error: could not find `Cargo\.toml`'
      - '^error: failed to (download|get `.*` as a dependency.*\n+Caused by:\n +(download|failed to (query|download|fetch)))'
      - '^error: (rustup could not choose|toolchain .* is not installed)'
