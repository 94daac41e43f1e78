name: Odds

on: pull_request

permissions:
  contents: read

defaults:
  run:
    shell: bash
    # The folder that holds tables.toml.
    working-directory: .

jobs:
  odds:
    runs-on: ubuntu-24.04
    steps:
      # This checks out the request merged into its base, so the first parent is the base as it is now.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
      - name: Summarise the change to the odds
        run: |
          old="$RUNNER_TEMP/old.toml" summary="$RUNNER_TEMP/odds.md" note=""
          in_base=$(git ls-tree HEAD^1 -- tables.toml)
          if [ -z "$in_base" ]; then
            note="The base has no config here, so every table is shown as added."
          else
            git show HEAD^1:./tables.toml > "$old"
            cargo xtask diff "$old" "$old" > /dev/null ||
              note="The base's config does not load, so every table is shown as added."
          fi
          [ -z "$note" ] || : > "$old"
          cargo xtask diff "$old" tables.toml --format markdown | tee "$summary"
          # GitHub drops a summary of over 1 MiB.
          if [ "$(wc -c < "$summary")" -gt 1000000 ]; then
            head -c 1000000 "$summary" | sed '$d'
            echo -e "\nThe rest is too long for a summary. The step's log has all of it."
          else
            cat "$summary"
          fi >> "$GITHUB_STEP_SUMMARY"
          echo -e "\n$note" >> "$GITHUB_STEP_SUMMARY"
      # This fails on a stale file or a broken promise, so it comes after the summary.
      - run: cargo xtask gen --check
      - run: cargo test
