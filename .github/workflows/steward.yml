# The watch every day, and the report on Mondays. Neither asks a model or writes to the repository.
name: Steward

on:
  schedule:
    - cron: "17 5 * * 0,2-6"
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency: steward

defaults:
  run:
    shell: bash

jobs:
  steward:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    env:
      IS_WEEKLY: ${{ github.event.schedule != '17 5 * * 0,2-6' }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - run: npm run build
      # The inbox, the ETags and the earlier weeks.
      - uses: actions/cache/restore@v4
        with:
          path: ${{ runner.temp }}/steward
          key: steward-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: steward-

      - name: Measure
        if: env.IS_WEEKLY == 'true'
        # Exit 1 is a failing test or a surviving mutant, and goes into the report.
        run: |
          npx vitest run --project unit --reporter=json --outputFile="$RUNNER_TEMP/tests.json" || [ $? -eq 1 ]
          base=$(git rev-list --first-parent -1 --before='7 days ago' HEAD)
          if [ -n "$base" ]; then
            node apps/cli/dist/pan.cjs verify mutate --base "$base" --sample 300 --budget 1800 \
              --report "$RUNNER_TEMP/mutants.json" || [ $? -eq 1 ]
          fi

      - name: Watch
        if: ${{ !cancelled() }}
        # Indented, so that the summary shows it as plain text.
        run: node apps/steward/dist/steward.cjs watch --home "$RUNNER_TEMP/steward" | sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"

      - name: Report
        if: ${{ !cancelled() && env.IS_WEEKLY == 'true' }}
        run: |
          # Git tries out undoing each merged change, which takes a name.
          git config user.name Steward
          git config user.email ''
          git fetch . 'refs/remotes/origin/bot/*:refs/heads/bot/*'
          figures=()
          for kind in tests mutants; do
            if [ -f "$RUNNER_TEMP/$kind.json" ]; then figures+=("--$kind" "$RUNNER_TEMP/$kind.json"); fi
          done
          node apps/steward/dist/steward.cjs report --home "$RUNNER_TEMP/steward" "${figures[@]}" >>"$GITHUB_STEP_SUMMARY"

      - uses: actions/cache/save@v4
        if: ${{ !cancelled() }}
        with:
          path: ${{ runner.temp }}/steward
          key: steward-${{ github.run_id }}-${{ github.run_attempt }}
