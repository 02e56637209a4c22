version: 1
drain:
  - id: cargo-test
    why: Tests the crates whose files were edited.
    files: ["*.rs", Cargo.toml, "!./target/"]
    nearest: Cargo.toml
    run: cargo test --quiet --no-fail-fast
    failures: ['^---- .* stdout ----$', '^error\[E\d+\]: ', '^error: could not compile ']
    no_tests: '\A(\s*running 0 tests\s+test result: ok\. .*)+\s*\z'
    not_started: ['^error: could not find `Cargo\.toml`', '^error: (rustup could not choose|toolchain .* is not installed)']
