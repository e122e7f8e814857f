# Spreads the trials of one run over four machines. It pays for a real model, so a person starts it.
name: Harness

on:
  workflow_dispatch:
    inputs:
      repeat:
        description: Trials of each scenario
        default: "20"
      max-usd:
        description: The budget of each of the four shards
        required: true

permissions:
  contents: read

jobs:
  shard:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    runs-on: ubuntu-latest
    timeout-minutes: 240
    # Hosts need a network namespace.
    container:
      image: node:20-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: apt-get update && apt-get install --yes iproute2
      - run: npm run build
      # Exit 1 is a verdict on a quarter of the trials. Only the merged run is judged.
      - run: >-
          node apps/cli/dist/pan.cjs harness run apps/bench/scenarios --host claude --upstream anthropic
          --max-usd "$MAX_USD" --repeat "$REPEAT" --shard "$SHARD/4" --out "shard-$SHARD.json" || [ $? -eq 1 ]
        env:
          PAN_HARNESS_API_KEY: ${{ secrets.PAN_HARNESS_API_KEY }}
          MAX_USD: ${{ inputs.max-usd }}
          REPEAT: ${{ inputs.repeat }}
          SHARD: ${{ matrix.shard }}
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json

  merge:
    needs: shard
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          package-manager-cache: false
      - run: npm run build
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          merge-multiple: true
      - run: node apps/cli/dist/pan.cjs harness merge shard-*.json --html report.html --junit junit.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            report.html
            junit.xml
