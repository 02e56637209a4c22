# Checks a project's rules and their wiring on each pull request.
# Copy it to .github/workflows/hookmux.yml in a project that has hookmux from npm.
name: hookmux
on: pull_request
permissions:
  contents: read
jobs:
  rules:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true # for a policy that the rule file extends
      - run: npm ci
      - run: npx hookmux test
      - run: npx hookmux doctor
