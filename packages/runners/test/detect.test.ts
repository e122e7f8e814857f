import { expect, test } from 'vitest';
import { detectSuites } from '../src/index.ts';
import { inMemory, manifest } from './project.ts';

const detect = (texts, options) => detectSuites(inMemory(texts), options);
const commands = async (texts) => (await detect(texts)).map(({ dir, command }) => `${dir}: ${command}`);
const steps = async (texts) =>
  (await detect(texts)).flatMap((suite) => suite.steps.map(({ kind, dir, command }) => `${kind} ${dir}: ${command}`));
const scripts = (all) => ({ 'package.json': manifest(all) });

test.each([
  'exit 0',
  'echo ok',
  'true',
  '',
  'echo "Error: no test specified" && exit 1',
  'exit 0; vitest',
  'eslint .',
  'npm test',
  'echo vitest',
])('finds no suite in the script %j', async (script) => expect(await detect(scripts({ test: script }))).toEqual([]));

test.each([
  ['tsc && c8 node --test', ['node:test']],
  ['cross-env A=1 npx vitest run || true', ['vitest']],
  ['node --experimental-vm-modules node_modules/jest/bin/jest.js', ['jest']],
  ['nyc --reporter=lcov npm run unit', ['mocha']],
  ['concurrently "jest" "mocha -R dot"', ['jest', 'mocha']],
  ['node --test | tee log', ['node:test']],
  ['if [ -n "$CI" ]; then vitest; fi', ['vitest']],
  ['uv run pytest && cargo +nightly test && go test ./...', ['pytest', 'cargo', 'go']],
  ['node scripts/test.js', []],
  ['make test', []],
])('sees the runners in %j', async (script, runners) => {
  expect(await detect(scripts({ test: script, unit: 'mocha' }))).toMatchObject([
    { dir: '', definedIn: 'package.json', runners },
  ]);
});

test('spells out the scripts that a script calls, without installs', async () => {
  const all = {
    pretest: 'npm ci && yarn build',
    test: 'run-s lint "test:*" && cd web && pnpm exec vitest',
    build: 'node build.js',
    lint: 'node style.js && tsc',
    'test:unit': 'npm run jest -- --silent "a b"',
    jest: 'jest',
  };
  expect(await steps(scripts(all))).toEqual([
    'build : node build.js',
    'check : node style.js',
    'check : tsc',
    "test : jest --silent 'a b'",
    'test web: vitest',
  ]);
});

const workspace = (test, extra = {}) => ({
  'package.json': manifest({ test }, { workspaces: ['packages/*', '!packages/old'] }),
  'packages/app/package.json': manifest({ test: 'vitest' }, { name: '@shop/app', dependencies: { lib: '*' } }),
  'packages/lib/package.json': manifest({ test: 'vitest', build: 'tsc' }, { name: 'lib' }),
  'packages/lib/test/fixtures/package.json': manifest({ test: 'jest' }),
  'examples/package.json': manifest({ test: 'jest' }),
  ...extra,
});

test.each([
  'pnpm -r test',
  'pnpm run --recursive --if-present test',
  'pnpm --filter "./packages/*" test',
  'npm test --workspaces',
  'npm run test -w lib -w packages/app',
  'yarn workspaces run test',
  'yarn workspaces foreach -A run test',
  'lerna run test',
])('follows %j into each member, dependencies first', async (script) => {
  expect(await steps(workspace(script))).toEqual(['test packages/lib: vitest', 'test packages/app: vitest']);
});

test("runs turbo's tasks itself, with those that they depend on", async () => {
  const turbo = '{\n// tasks\n"tasks": { "test": { "dependsOn": ["^build"] } } }';
  expect(await steps(workspace('turbo run test --concurrency 2', { 'turbo.json': turbo }))).toEqual([
    'test packages/lib: vitest',
    'build packages/lib: tsc',
    'test packages/app: vitest',
  ]);
});

test('adds the members that the root script does not reach', async () => {
  expect(await commands(workspace('vitest'))).toEqual([': npm test']);
  expect(await commands(workspace('pnpm --filter lib test'))).toEqual([': npm test', 'packages/app: npm test']);
  const confined = workspace('vitest packages/lib', { 'packages/lib/a.test.js': '' });
  expect(await commands(confined)).toEqual([': npm test', 'packages/app: npm test']);
  expect(await commands(workspace(undefined))).toEqual(['packages/app: npm test', 'packages/lib: npm test']);
});

test('finds JavaScript tests that no script runs', async () => {
  const test = "import test from 'node:test';";
  expect(await commands({ 'test/a.js': test })).toEqual([': node --test']);
  expect(await commands({ 'src/a.spec.mjs': test })).toEqual([": node --test './src/a.spec.mjs'"]);
  expect(await commands({ 'package.json': '{}', 'vitest.config.ts': '', 'a.test.ts': '' })).toEqual([': vitest run']);
  expect(await commands({ 'package.json': '{ not json', 'a.js': test })).toEqual([]);
});

test('finds a suite for each language', async () => {
  const paths = `api/pyproject.toml api/tests/test_a.py svc/go.mod svc/a/a_test.go svc/tools/go.mod core/Cargo.toml
    core/sub/Cargo.toml core/sub/tests/a.rs core/tool/Cargo.toml core/tool/src/main.rs
    jvm/pom.xml jvm/a/pom.xml jvm/a/src/test/java/ATest.java app/gradlew app/build.gradle.kts
    app/src/test/kotlin/ATest.kt examples/Cargo.toml`;
  expect(await commands(Object.fromEntries(paths.split(/\s+/).map((path) => [path, ''])))).toEqual([
    'api: python3 -m pytest',
    'svc: go test ./...',
    'core: cargo test',
    'core/sub: cargo test',
    'jvm: mvn test',
    'app: ./gradlew test',
  ]);
});

test('takes a plain make recipe for its flags, and any other only as a last resort', async () => {
  const go = { 'go.mod': '', 'a_test.go': '' };
  const plain =
    'GO ?= go\n\ntest: ## Test\n\t@$(GO) vet ./...\n\t-$(GO) test \\\n\t  -tags slow ./...\n\nall:\n\tgo build\n';
  expect(await steps({ ...go, Makefile: plain })).toEqual(['check : go vet ./...', 'test : go test  -tags slow ./...']);
  expect(await commands({ ...go, Makefile: 'test: image\n\tdocker run image\n' })).toEqual([': go test ./...']);
  expect(await detect({ Makefile: 'test: unit\n\t./unit\n' })).toMatchObject([{ command: 'make test', runners: [] }]);
});

test('lets a configured command replace detection', async () => {
  expect(await detect(scripts({ test: 'jest', unit: 'mocha' }), { command: 'npm run unit' })).toMatchObject([
    { runners: ['mocha'] },
  ]);
  expect(await detect({}, { command: 'pytest', dir: '.' })).toMatchObject([{ dir: '', steps: [{ dir: '' }] }]);
  expect(await detect(scripts({ test: 'jest' }), { command: 'true' })).toEqual([]);
});
