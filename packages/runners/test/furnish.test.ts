import { execSync } from 'node:child_process';
import { existsSync, renameSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { createFolder, createProject, createRepo, fingerprint } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { manifest, run, withScratch } from './project.ts';

const checks = (expression) => `require('node:test')('holds', () => require('node:assert').equal(${expression}, 2));\n`;
const price = (value) => `module.exports = ${value};\n`;
const passes = { outcome: 'finished', tests: [{ status: 'passed' }], leaks: [], missing: [] };
const fails = { ...passes, tests: [{ status: 'failed' }] };
const cheaper = { edits: { 'lib/src/index.js': price(1) } };

function workspace(files = {}, lib = {}) {
  const project = createRepo({
    '.gitignore': 'node_modules\ndist\n.env\ndata\n',
    'package.json': manifest({ test: 'node --test app/a.test.js' }, { workspaces: ['app', 'lib'] }),
    'app/package.json': manifest({}, { name: 'app', version: '1.0.0', dependencies: { '@shop/lib': '*' } }),
    'app/a.test.js': checks("require('@shop/lib')"),
    'lib/package.json': manifest(
      {},
      { name: '@shop/lib', version: '1.0.0', main: 'src/index.js', bin: { price: 'cli.js' }, ...lib },
    ),
    'lib/src/index.js': price(2),
    'lib/cli.js': "#!/usr/bin/env node\nconsole.log(require('.'));\n",
    ...files,
  });
  execSync('npm install --offline --no-audit --no-fund', { cwd: project.root, stdio: 'ignore' });
  return project;
}

async function expectScratchCode(project, options = {}) {
  const before = fingerprint(project.root);
  await withScratch(project, async (runTree) => {
    expect(await runTree({ ...options, ...cheaper })).toMatchObject(fails);
    expect(await runTree(options)).toMatchObject(passes);
  });
  expect(fingerprint(project.root)).toBe(before);
}

test("leads workspace links and their programs to the scratch code, and keeps an install from the user's tree", async () => {
  await expectScratchCode(
    workspace({
      'app/a.test.js': checks("require('child_process').execSync('price', { encoding: 'utf8' })"),
      'package.json': manifest({ test: 'sh prepare.sh && node --test app/a.test.js' }, { workspaces: ['app', 'lib'] }),
      'prepare.sh': 'npm install no-such-package --offline || rm app/a.test.js\nmkdir -p node_modules/.cache/tool',
    }),
  );
});

test('follows a node_modules that is a link into another checkout', async () => {
  const [project, other] = [workspace(), workspace()];
  project.write({ node_modules: null });
  symlinkSync(other.path('node_modules'), project.path('node_modules'));
  await expectScratchCode(project);
});

test('finds packages installed above the repository', async () => {
  const parent = createFolder({ 'node_modules/two/index.js': price(2) });
  renameSync(createRepo({ 'test.js': checks("require('two')") }).root, parent.path('shop'));
  expect(await run({ root: parent.path('shop') })).toMatchObject(passes);
});

test('gives the scratch code to installed packages that import the project', async () => {
  const uses = (name, need) => ({
    [`node_modules/${name}/package.json`]: manifest({}, { peerDependencies: { [need]: '*' } }),
    [`node_modules/${name}/index.js`]: price(`require('${need}')`),
  });
  const project = workspace({ 'app/a.test.js': checks("require('preset')") });
  await expectScratchCode(project.write({ ...uses('plugin', '@shop/lib'), ...uses('preset', 'plugin') }));
});

test('rebuilds output whose source differs or is newer', async () => {
  const project = workspace({}, { main: 'dist/index.js', scripts: { build: 'cp -r src dist' } });
  await expectScratchCode(project.write({ 'lib/dist/index.js': price(2) }));
  utimesSync(project.path('lib/dist/index.js'), 1, 1);
  expect(await run(project.write(cheaper.edits))).toMatchObject(fails);
});

test('leaves out and names output that it cannot rebuild, unless nothing uses it', async () => {
  const built = { 'lib/dist/index.js': price(2) };
  const used = await run(workspace({}, { main: 'dist/index.js' }).write(built), cheaper);
  expect(used).toMatchObject({ ...fails, missing: [expect.stringContaining('lib/dist')] });
  expect(await run(workspace().write(built), cheaper)).toMatchObject(fails);
});

test('carries ignored files over, up to a limit', async () => {
  const project = createRepo({
    '.gitignore': '.env\ndata\nvideos\n',
    'test.js': `// data\n${checks("require('fs').readFileSync('.env', 'utf8')")}`,
  });
  project.write({ '.env': '2', 'data/big': '', 'videos/big': '' });
  for (const folder of ['data', 'videos']) truncateSync(project.path(`${folder}/big`), 600 * 1024 * 1024);
  await withScratch(project, async (runTree) => {
    const result = await runTree();
    expect(result).toMatchObject({ ...passes, missing: [expect.stringMatching(/data .* 500 MB/)] });
    expect(existsSync(join(result.root, 'videos'))).toBe(false);
  });
});

test("redirects a committed link that names the user's tree", async () => {
  const project = createRepo({ 'test.js': checks("require('./alias.js')"), 'lib/src/index.js': price(2) });
  symlinkSync(project.path('lib/src/index.js'), project.path('alias.js'));
  await expectScratchCode(project);
});

test('installs what a tree locks, or says that it could not', async () => {
  const project = workspace();
  const lock = JSON.parse(project.read('package-lock.json'));
  lock.packages['node_modules/no-such-package'] = { version: '1.0.0' };
  lock.packages.app.dependencies['no-such-package'] = '1';
  const app = manifest({}, { name: 'app', version: '1.0.0', dependencies: lock.packages.app.dependencies });
  await withScratch(project.write({ node_modules: null }), async (runTree) => {
    expect(await runTree({ dependencies: 'own' })).toMatchObject(passes);
    const { missing } = await runTree({
      dependencies: 'own',
      edits: { 'package-lock.json': JSON.stringify(lock), 'app/package.json': app },
    });
    expect(missing).toEqual([expect.stringContaining('could not be installed offline')]);
  });
});

test("lets vitest load a set-up file from the user's node_modules, and cache nothing there", async () => {
  const project = createProject('vitest', {
    'vitest.config.mjs': "export default { test: { setupFiles: ['two'], globals: true } };",
    'a.test.js': "test('holds', () => expect(two).toBe(2));",
  }).write({ 'node_modules/two/index.js': 'globalThis.two = 2;' });
  const before = fingerprint(project.root);
  expect(await run(project)).toMatchObject(passes);
  expect(fingerprint(project.root)).toBe(before);
});
