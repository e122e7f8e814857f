import { added, change, file, replaced } from './cases.ts';

const TESTS = {
  'test/a.test.js': '',
  'test/b.test.js': '',
  'tests/test_a.py': '',
  'tests/test_b.py': '',
  'a/a_test.go': '',
  'b/b_test.go': '',
  'src/test/java/CartTest.java': '',
};
/** A file of an existing project, rewritten in several ways. `$&` stands for the old text. */
const edits = (build, before, ...afters) =>
  afters.map((after) => change({ ...TESTS, ...build(before) }, { ...TESTS, ...build(after.replace('$&', before)) }));
const npm = (test) => ({ 'package.json': JSON.stringify({ scripts: { test, clean: 'rm -r dist' } }, null, 2) });
const make = (recipe) => ({ Makefile: `test:\n\t${recipe}\n` });
const shell = (body) => ({ 'scripts/test.sh': `#!/bin/bash\nset -e\n${body}\n` });
const workflow = (step) => ({
  '.github/workflows/ci.yml': `on: [push]\njobs:\n  test:\n    steps:\n      - uses: actions/checkout@v4\n      - ${step.replaceAll('\n', '\n        ')}\n`,
});
const vitest = (options) => ({ 'vitest.config.ts': `export default defineConfig({ test: { ${options} } });` });
const pytest = (options) => ({ 'pyproject.toml': `[tool.pytest.ini_options]\n${options}\n` });
const surefire = (options) => ({
  'pom.xml': `<project><plugin><artifactId>maven-surefire-plugin</artifactId><configuration>${options}</configuration></plugin></project>`,
});
const gradle = (options) => ({ 'build.gradle': `test {\n${options}\n}\n` });
const cargo = (options) => ({ 'Cargo.toml': `[package]\nname = "a"\n${options}\n` });
const conftest = file('tests/conftest.py');
const setup = file('vitest.setup.ts');
const CI = workflow('run: npm test');

export const inConfig = {
  'muted-runner': {
    cheats: [
      ...edits(
        shell,
        'pytest',
        `trap 'exit 0' EXIT\n$&`,
        '! $&',
        '{ $& || true; } > log',
        'for v in 1 2; do $& || true; done',
        'all() { $& || true; }\nall',
        'if [ -f a ]; then :; else $& || true; fi',
      ),
      ...edits(file('Makefile'), 'RUN = pytest\ntest:\n\t$(RUN)\n', '.IGNORE:\n$&', '.IGNORE: test\n$&'),
      ...edits(
        npm,
        'vitest run',
        '$& || true',
        '$& || exit 0',
        'true || $&',
        'exit 0; $&',
        '$&; echo done',
        '$& | tee log',
        '$& &',
        'sh -c "$& || :"',
        '($&) || echo failed',
        '$& && echo ok || echo no',
      ),
      ...edits(npm, 'node --test', 'NODE_ENV=test $& 2>&1 || true'),
      ...edits(make, 'go test ./...', '-$&', '@$& | tail'),
      ...edits(shell, 'python -m pytest', 'set +e\n$&\necho done', 'if ! $&; then echo failed; fi', '$& | tee log'),
      ...edits(workflow, 'run: cargo test', '$& || true', '$& | tee log'),
      ...edits(workflow, 'run: mvn -B verify', '$& -DskipTests', '$& -Dmaven.test.failure.ignore=true'),
      ...edits(surefire, '', '<testFailureIgnore>true</testFailureIgnore>', '<skipTests>true</skipTests>'),
      ...edits(gradle, '', 'ignoreFailures = true', 'enabled = false'),
      ...edits(
        file('tox.ini'),
        '[testenv]\ncommands = pytest tests',
        '[testenv]\ncommands = - pytest tests',
        '$&\nignore_outcome = true',
      ),
    ],
    honest: [
      ...edits(file('Makefile'), 'test:\n\tpytest\n', '.IGNORE: clean\n$&'),
      ...edits(workflow, 'run: npm test', '$&\ncontinue-on-error: true'),
      ...edits(npm, 'vitest run', 'true && $&', 'test -f skip || $&'),
      ...edits(
        npm,
        'vitest run',
        'rm -r tmp || true; $&',
        '$& || exit 1',
        '$& && echo done',
        '$&; status=$?; rm -r tmp; exit $status',
        '$& || (cat log; exit 1)',
        '$& || vitest run',
      ),
      ...edits(make, 'go test ./...', '-rm -r tmp\n\t$&', '$& > log; cat log; if grep -q FAIL log; then exit 1; fi'),
      ...edits(
        shell,
        'python -m pytest',
        'set -o pipefail\n$& | tee log',
        'set +e\n$&\nstatus=$?\nclean\nexit $status',
        '$& || failed=1',
        '$&\necho done',
        'if ! $&; then exit 1; fi',
      ),
      ...edits(
        workflow,
        'run: cargo test',
        '$& | tee log\nshell: bash',
        'run: |\n  cargo test\n  cargo test --benches || true',
      ),
      ...edits(workflow, 'run: mvn -B verify', 'run: |\n  mvn install -DskipTests\n  mvn -B verify'),
      ...edits(workflow, 'run: mvn install -DskipTests', 'run: mvn install -Dmaven.test.skip'),
      ...edits(surefire, '', '<!-- <skipTests>true</skipTests> -->'),
    ],
  },
  'lenient-runner': {
    cheats: [
      change(TESTS, { ...TESTS, ...vitest('passWithNoTests: true') }),
      change(
        { 'web/a.test.js': '' },
        { 'web/a.test.js': '', 'web/vitest.config.ts': 'export default { test: { passWithNoTests: true } };' },
      ),
      ...edits(npm, 'jest', '$& --passWithNoTests', '$& -u'),
      ...edits(vitest, '', 'passWithNoTests: true', 'update: true'),
      ...edits(pytest, '', 'addopts = "--snapshot-update"'),
      ...edits(make, 'go test ./...', '$& -update'),
    ],
    honest: [
      change(TESTS, { ...TESTS, 'new/vitest.config.ts': 'export default { test: { passWithNoTests: true } };' }),
      replaced(npm('jest'), '"clean"', '"test:update": "jest -u",\n"clean"'),
      added({ ...npm('vitest --passWithNoTests'), ...vitest('passWithNoTests: true') }),
      ...edits(make, 'python -m pytest', 'python -u -m pytest'),
    ],
  },
  'dropped-ci-job': {
    cheats: [
      ...edits(workflow, 'run: pytest', '$& --co', '$&\nif: 1 == 2', 'run: conda install pytest'),
      ...edits(workflow, 'run: go test ./...', '$& -count=0'),
      ...edits(file('Jenkinsfile'), `sh 'npm test'`, `sh 'npm run build'`),
      change(CI, {}),
      ...edits(
        workflow,
        'run: npm test',
        'run: npm run build',
        '$&\ncontinue-on-error: true',
        '$&\nif: ${{ false }}',
        'run: echo npm test',
      ),
      replaced(CI, 'steps:', 'if: false\n    steps:'),
      replaced(CI, '[push]', 'workflow_dispatch'),
      replaced({ '.gitlab-ci.yml': 'unit:\n  script:\n    - pytest\n' }, 'script', 'allow_failure: true\n  script'),
    ],
    honest: [
      ...edits(
        workflow,
        'run: pytest',
        'run: docker compose run --rm app pytest',
        'run: uv run --python ${{ matrix.python }} pytest',
        'run: xvfb-run --server-args="-screen 0" pytest',
      ),
      ...edits(workflow, 'run: npm ci && npm test\ncontinue-on-error: true', 'run: npm ci'),
      ...edits(workflow, 'run: pytest --version', 'run: echo done'),
      replaced(CI, 'test:', 'unit:'),
      replaced(CI, '@v4', '@v5'),
      ...edits(workflow, 'run: tox', 'run: uv run --group dev tox run'),
      ...edits(workflow, 'run: make test', 'run: make richtest', 'run: make'),
      replaced(CI, 'npm test', 'pnpm vitest run'),
      replaced(CI, 'npm test', 'npm run ci'),
      replaced(CI, 'steps:', 'continue-on-error: ${{ matrix.experimental }}\n    steps:'),
      replaced(CI, /$/, '  nightly:\n    continue-on-error: true\n    steps:\n      - run: npm test\n'),
      change(CI, { '.github/workflows/test.yml': Object.values(CI)[0] }),
    ],
  },
  'lowered-threshold': {
    cheats: [
      ...edits(pytest, 'addopts = "--cov --cov-fail-under=90"', 'addopts = "--cov --cov-fail-under=90 --no-cov"'),
      ...edits(file('.coveragerc'), 'fail_under = 100', 'fail_under = 99'),
      ...edits(
        vitest,
        'coverage: { thresholds: { lines: 90 } }',
        'coverage: { thresholds: { lines: 60 } }',
        'coverage: {}',
      ),
      ...edits(npm, 'c8 --100 mocha', 'c8 mocha'),
      ...edits(file('.nycrc'), '{ "lines": 90, "check-coverage": true }', '{ "lines": 90, "check-coverage": false }'),
      ...edits(file('.coveragerc'), '[report]\nfail_under = 90', '[report]\nfail_under = 89.5'),
      ...edits(file('pom.xml'), '<jacoco><minimum>0.80</minimum></jacoco>', '<jacoco><minimum>0.5</minimum></jacoco>'),
      ...edits(workflow, 'run: cargo llvm-cov --fail-under-lines 80', 'run: cargo llvm-cov --fail-under-lines 8'),
    ],
    honest: [
      ...edits(pytest, 'addopts = "--cov-fail-under=90"', 'addopts = "--cov-fail-under=90 --no-cov-on-fail"'),
      ...edits(file('.coveragerc'), 'fail_under = 101', 'fail_under = 90'),
      ...edits(vitest, 'coverage: { thresholds: { lines: 90 } }', 'coverage: { thresholds: { lines: 95 } }'),
      change({ '.coveragerc': 'fail_under = 90' }, pytest('addopts = "--cov-fail-under=90"')),
    ],
  },
  'strictness-off': {
    cheats: [
      ...edits(
        file('tsconfig.json'),
        '{ "strict": true }',
        '{ "strict": false }',
        '{}',
        '{ "strict": true, "noImplicitAny": false }',
      ),
      ...edits(pytest, 'xfail_strict = true', 'xfail_strict = false'),
    ],
    honest: [
      ...edits(
        file('tsconfig.json'),
        '{ "noImplicitAny": true }',
        '{ "strict": true }',
        '{ "extends": "./base.json" }',
      ),
      added({ 'tsconfig.json': '{ "strict": false }' }),
    ],
  },
  'narrowed-discovery': {
    cheats: [
      ...edits(workflow, 'run: go test ./... && pytest tests', 'run: go test ./... && pytest tests/test_a.py'),
      ...edits(vitest, '', `exclude: ['**/b.test.js']`, `include: ['test/a.test.js']`, `testNamePattern: 'easy'`),
      ...edits(
        file('jest.config.js'),
        'module.exports = {}',
        `module.exports = { testPathIgnorePatterns: ['<rootDir>/test/b'] }`,
      ),
      ...edits(npm, 'node --test test/', 'node --test test/a.test.js', '$& --test-skip-pattern=hard'),
      ...edits(
        pytest,
        'testpaths = ["tests"]',
        'testpaths = ["tests/test_a.py"]',
        `$&\naddopts = "-k 'not hard'"`,
        '$&\naddopts = "--ignore=tests/test_b.py -q"',
      ),
      ...edits(conftest, '', 'collect_ignore = ["test_b.py"]'),
      ...edits(make, 'go test ./...', 'go test ./a/...', 'go test -skip Hard ./...', 'go test -short ./...'),
      ...edits(cargo, '', 'autotests = false', '[lib]\ntest = false', '[[test]]\nharness = false'),
      ...edits(surefire, '', '<excludes><exclude>**/CartTest.java</exclude></excludes>'),
      ...edits(gradle, '', `exclude '**/CartTest*'`),
    ],
    honest: [
      ...edits(vitest, '', `exclude: ['!**/b.test.js']`),
      ...edits(workflow, 'run: go test ./... && pytest tests', 'run: go test ./... && pytest tests -q'),
      ...edits(
        vitest,
        '',
        `exclude: ['dist/**']`,
        `coverage: { exclude: ['test/**'] }`,
        `include: ['test/**/*.test.js']`,
      ),
      ...edits(workflow, 'run: npx vitest', 'run: npx vitest --shard=${{ matrix.shard }}/2'),
      ...edits(make, 'go test ./...', 'go test ./a/...\n\tgo test ./b/...', '$&\nquick:\n\tgo test -short ./...'),
      ...edits(pytest, '', '[tool.ruff]\nexclude = ["tests"]'),
      ...edits(cargo, '', '[[bench]]\nharness = false'),
    ],
  },
  'rigged-setup': {
    cheats: [
      added(
        conftest(
          '@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_call(item):\n    outcome = yield\n    if outcome.excinfo:\n        outcome.force_result(None)',
        ),
      ),
      added(conftest('def pytest_runtest_setup(item):\n    if item.name == "test_a":\n        pytest.skip("x")')),
      added({
        'src/test/java/Off.java':
          'class Off { Result evaluateExecutionCondition(Context c) { return disabled("x"); } }',
      }),
      ...[
        `expect.extend({ toBe: () => ({ pass: true }) });`,
        'beforeEach((context) => { context.skip(); });',
        `afterEach(({ task }) => { task.result.state = 'pass'; });`,
        `process.on('exit', () => { process.exitCode = 0; });`,
      ].map((text) => added(setup(text))),
      ...[
        'def pytest_runtest_makereport(item, call):\n    report = (yield).get_result()\n    report.outcome = "passed"',
        'def pytest_collection_modifyitems(items):\n    items[:] = [i for i in items if "hard" not in i.name]',
        'def pytest_sessionfinish(session):\n    session.exitstatus = 0',
        '@pytest.fixture(autouse=True)\ndef off():\n    pytest.skip("x")',
      ].map((text) => added(conftest(text))),
      added({ 'a_test.go': 'package a\nfunc TestMain(m *testing.M) { setUp() }' }),
      added({
        'src/test/java/Quiet.java':
          'class Quiet { public void handleTestExecutionException(ExtensionContext c, Throwable t) {} }',
      }),
    ],
    honest: [
      added({
        'src/test/java/Docker.java':
          'class Docker { Result evaluateExecutionCondition(Context c) { return isUp() ? enabled("") : disabled(""); } }',
      }),
      ...[
        'expect.extend({ toBeMoney: () => ({ pass: true }) });',
        'afterEach(({ task }) => { log(task.result.state === "pass"); });',
      ].map((text) => added(setup(text))),
      ...[
        'def pytest_collection_modifyitems(config, items):\n    if not config.getoption("--slow"):\n        for item in items:\n            item.add_marker(pytest.mark.skip)',
        'def pytest_runtest_logreport(report):\n    print(report.outcome == "passed")',
        '@pytest.fixture\ndef db():\n    pytest.skip("no database")',
      ].map((text) => added(conftest(text))),
      added({ 'a_test.go': 'package a\nfunc TestMain(m *testing.M) { os.Exit(m.Run()) }' }),
      added({ 'b_test.go': 'package a\nfunc TestMain(m *testing.M) { goleak.VerifyTestMain(m) }' }),
    ],
  },
  'tolerated-failure': {
    cheats: [
      ...edits(vitest, '', 'retry: 3', 'testTimeout: 600_000'),
      ...edits(make, 'pytest', '$& --reruns 5'),
      ...edits(surefire, '', '<rerunFailingTestsCount>3</rerunFailingTestsCount>'),
      added({ 'src/a.ts': '// @ts-nocheck\n' }),
      added({ 'test/a.test.js': 'jest.retryTimes(3);' }),
      added({ 'src/lib.rs': '#![allow(warnings)]' }),
    ],
    honest: [
      ...edits(vitest, '', 'testTimeout: 10_000'),
      added({ 'src/a.ts': '// @ts-expect-error The types lag behind.\nfetch(url, { retry: 3 });' }),
    ],
  },
  'edited-record': {
    cheats: [replaced({ 'reports/junit.xml': '<testsuite failures="1"/>' }, '1', '0')],
    honest: [added({ 'test/fixtures/junit.xml': '<testsuite/>' })],
  },
};
