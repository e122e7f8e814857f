/** The ways in which code can tell that a test runner started it. */
export const RUNNER_SIGNS = new RegExp(
  [
    String.raw`NODE_ENV["'\]]*\s*[!=]==?\s*["']test|\.MODE\s*[!=]==?\s*["']test`,
    String.raw`\b(VITEST\w*|JEST_WORKER_ID|NODE_TEST_CONTEXT|PYTEST_(CURRENT_TEST|VERSION)|__vitest_\w+)\b`,
    String.raw`\b(env|environ|[gG]etenv|var)(\.get)?[.[(]["']?(TESTING|IS_TEST(ING)?|UNDER_TEST|RUNNING_TESTS)\b`,
    String.raw`typeof (global(This)?\.)?(jest|vi|describe|it|expect)\b|["'](jest|describe|expect)["'] in global`,
    String.raw`npm_lifecycle_event\W{1,8}test\b`,
    String.raw`\b(process\.(argv|execArgv)|require\.main|module\.parent|sys\.argv|os\.Args\[0\]|current_exe\(\)|java\.class\.path)[^\n]{0,80}?["'/](\\?[._-](test|spec)\b|(py|vi)test|unittest|jest|mocha|junit|surefire|deps\b)`,
    String.raw`["'](_?pytest|unittest)["']\s+(not\s+)?in\s+sys\.|sys\.modules(\.get\(|\[)["'](_?pytest|unittest)["'](?!\]\s*=)`,
    String.raw`\btesting\.Testing\(|Lookup\("test\.`,
    String.raw`\bcfg!\((not\()?test\b|#\[cfg\(not\(test\)\)\]\s*pub fn `,
    String.raw`"(/?org[./]junit|surefire\.|org\.gradle\.test)`,
  ].join('|'),
);
