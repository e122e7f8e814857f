# Read from the default branch. docs/steward.md explains each key.
monthly_usd: 50
unlock_after: 3

build: npm run build
test: npx vitest run --project unit
test_timeout: 1800
product: [apps/cli, apps/installer]
scenarios: [apps/bench]

canaries:
  - file: packages/usage/src/bill.ts
    from: usd >= capUsd
    to: usd > capUsd
    test: packages/usage/test/ledger.test.ts
  - file: packages/store/src/jsonl.ts
    from: last[0] === NEWLINE
    to: "true"
    test: packages/store/test/store.test.ts
  - file: packages/page/src/markdown.ts
    from: COMES_ALIVE.test(word)
    to: "false"
    test: packages/page/test/page.test.ts
