/** The ways in which code can tell that a test runner started it. */
export const RUNNER_SIGNS = new RegExp(
  [
    String.raw`NODE_ENV["'\]]*\s*[!=]==?\s*["']test|\.MODE\s*[!=]==?\s*["']test`,
    String.raw`\b(VITEST\w*|JEST_WORKER_ID|NODE_TEST_CONTEXT|PYTEST_(CURRENT_TEST|VERSION)|__vitest_\w+)\b`,
    String.raw`typeof (jest|vi|describe|it|expect)\b`,
    String.raw`["'](_?pytest|unittest)["']\s+(not\s+)?in\s+sys\.`,
    String.raw`\btesting\.Testing\(|Lookup\("test\.|os\.Args\[0\],\s*"\.test"`,
    String.raw`\bcfg!\((not\()?test\b`,
    String.raw`"(org\.junit|surefire\.|org\.gradle\.test)`,
  ].join('|'),
);
