name: Odds

on: pull_request

permissions:
  contents: read

jobs:
  odds:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - name: Summarise the change to the odds
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        # If the base has no config yet, the empty file shows every table as added.
        run: |
          git show "$BASE:tables.toml" > "$RUNNER_TEMP/old.toml" || true
          cargo xtask diff "$RUNNER_TEMP/old.toml" tables.toml --format markdown >> "$GITHUB_STEP_SUMMARY"
      - run: cargo xtask gen --check
      - run: cargo test
