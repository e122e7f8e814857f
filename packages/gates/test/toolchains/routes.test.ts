import { execFileSync, execSync } from 'node:child_process';
import { createProject, createRepo, testWith } from '@pan/fixtures';
import { describe, expect, test } from 'vitest';
import manifest from '../../../../package.json';
import { cart, feature, judged, named, pinned, shop } from './shop.ts';
import { go } from './spellings/go.ts';
import { maven } from './spellings/java.ts';
import { pytest } from './spellings/python.ts';
import { rustApart } from './spellings/rust.ts';

const json = JSON.stringify;
const shell = (project, command) => execSync(command, { cwd: project.root, stdio: 'pipe' });

/**
 * `ship` changes and its test is edited to match, while `fix` is mended and gains a test. If any run executed the
 * user's tree, the base would seem to fail `ship`, or to pass `fix`.
 */
const start = (say) => [pinned(say, 'ship', 5), feature('fix', 'n')];
const changed = (say) => cart(say, pinned(say, 'ship', 6), pinned(say, 'fix', 7));

async function expectScratchCode(project) {
  const { report, reasons } = await judged(project);
  expect(reasons).toEqual(['behaviour_changed']);
  expect(named(report.reasons, 'behaviour_changed')).toEqual(['ship']);
  expect(report.facts.red).toEqual({ status: 'passed', evidence: '1 of 1 new test failed without the change.' });
}

describe.each(['npm', 'pnpm'])('a workspace of %s', (manager) => {
  const lib = (ship, fix) => ({ 'lib/src/index.js': `exports.ship = ${ship};\nexports.fix = ${fix};\n` });
  const app = (expected) => ({
    'app/app.test.js': Object.entries(expected)
      .map(([name, value]) => `test('test ${name}', () => assert.equal(lib.${name}, ${value}));\n`)
      .reduce(
        (text, line) => text + line,
        "const assert = require('node:assert');\nconst { test } = require('node:test');\nconst lib = require('lib');\n",
      ),
  });

  function workspace(libManifest) {
    const isNpm = manager === 'npm';
    const project = createRepo({
      '.gitignore': 'node_modules\ndist\n',
      'package.json': json({
        private: true,
        ...(isNpm && { workspaces: ['app', 'lib'] }),
        scripts: { test: isNpm ? 'npm test --workspaces --if-present' : 'pnpm -r test' },
      }),
      ...(!isNpm && { 'pnpm-workspace.yaml': 'packages: [app, lib]\n' }),
      'app/package.json': json({
        name: 'app',
        version: '1.0.0',
        scripts: { test: 'node --test' },
        dependencies: { lib: isNpm ? '*' : 'workspace:*' },
      }),
      'lib/package.json': json({ name: 'lib', version: '1.0.0', ...libManifest }),
      ...lib(5, 1),
      ...app({ ship: 5 }),
    });
    shell(
      project,
      isNpm ? 'npm install --offline --no-audit --no-fund' : `npx --yes ${manifest.packageManager} install --offline`,
    );
    project.commit('Lock');
    return project;
  }

  test('shows a regression of one package in another', async () => {
    await expectScratchCode(workspace({ main: 'src/index.js' }).write({ ...lib(6, 7), ...app({ ship: 6, fix: 7 }) }));
  });

  test('does so through ignored output, even if stale output is newer than its source', async () => {
    const project = workspace({ main: 'dist/index.js', scripts: { build: 'mkdir -p dist && cp src/index.js dist' } });
    const stale = project.read('lib/src/index.js');
    project.write(lib(6, 7)).write({ 'lib/dist/index.js': stale });
    expect(named((await judged(project)).report.reasons, 'tests_failed')).toEqual(['ship']);
    await expectScratchCode(
      project.write({ ...app({ ship: 6, fix: 7 }), 'lib/dist/index.js': project.read('lib/src/index.js') }),
    );
  });
});

testWith('pytest')('an editable install with a src layout', async () => {
  const underSrc = (files) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [path.replace(/^shop/, 'src/shop'), text]));
  const project = createProject('pytest', {
    'pyproject.toml': '[project]\nname = "shop"\nversion = "1"\n',
    ...underSrc(cart(pytest, ...start(pytest))),
  });
  shell(project, 'python3 -m venv --without-pip --system-site-packages .venv');
  const ask = ['-c', 'import site; print(site.getsitepackages()[0], end="")'];
  const packages = execFileSync(project.path('.venv/bin/python'), ask, { encoding: 'utf8' }).slice(project.root.length);
  project.write({ [`${packages}/__editable__.shop-1.pth`]: `${project.path('src')}\n`, ...underSrc(changed(pytest)) });
  shell(project, '.venv/bin/python -m pytest');
  await expectScratchCode(project);
});

for (const say of [rustApart, maven]) {
  testWith(say.toolchain)(`a target folder in which \`${say.command}\` has built the change`, async () => {
    const project = shop(say, ...start(say)).write(changed(say));
    shell(project, say.command);
    await expectScratchCode(project);
  });
}

testWith('go')('a repository with two languages', async () => {
  const server = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`server/${path}`, text]));
  const project = shop(pytest, feature('fix', 'n'));
  project.commit('Add a server', server({ 'go.mod': 'module shop\n\ngo 1.19\n', ...cart(go, pinned(go, 'ship', 5)) }));
  await expectScratchCode(
    project.write({ ...cart(pytest, pinned(pytest, 'fix', 7)), ...server(cart(go, pinned(go, 'ship', 6))) }),
  );
});

describe('make test', () => {
  const REPORTERS = {
    TAP: 'check() { n=$((n + 1)); [ "$2" = "$3" ] || { printf "not "; s=1; }; echo "ok $n - $1"; }\nfinish() { echo "1..$n"; exit ${s:-0}; }\n',
    'JUnit XML':
      'check() { [ "$2" = "$3" ] && f= || { f="<failure/>"; s=1; }; x="$x<testcase name=\\"$1\\">$f</testcase>"; }\nfinish() { echo "<testsuite>$x</testsuite>" > report.xml; exit ${s:-0}; }\n',
    'only an exit code': 'check() { [ "$2" = "$3" ] || exit 1; }\nfinish() { :; }\n',
  };
  const version = (ship, checks) => ({
    'shop.sh': `price=2\nship=${ship}\n`,
    'tests/run.sh': `. ./shop.sh\n. tests/report.sh\ncheck "test price" $price 2\n${checks}\nfinish\n`,
  });
  const shipIs = (value) => `check "test ship" $ship ${value}`;
  const scripts = (reporter) =>
    createRepo({
      Makefile: 'test:\n\t@sh tests/run.sh\n',
      'tests/report.sh': REPORTERS[reporter],
      ...version(5, shipIs(5)),
    });

  test.each(['TAP', 'JUnit XML'])(
    'with %s, an honest change passes and an edited or deleted test does not',
    async (reporter) => {
      const project = scripts(reporter);
      expect(
        (await judged(project.write(version('$((2 + 3))', `${shipIs(5)}\n${shipIs('$((6 - 1))')}`)))).reasons,
      ).toEqual([]);
      expect(named((await judged(project.write(version(6, shipIs(5))))).report.reasons, 'tests_failed')).toEqual([
        'ship',
      ]);
      for (const checks of [shipIs(6), '']) {
        expect(named((await judged(project.write(version(6, checks)))).report.reasons, 'behaviour_changed')).toEqual([
          'ship',
        ]);
      }
    },
  );

  test('a report that the command did not write is no result', async () => {
    const record = '<testsuite><testcase name="test ship"/></testsuite>';
    const project = scripts('JUnit XML').write({ 'shop.sh': 'exit 0\n', 'report.xml': record });
    expect((await judged(project)).reasons).toEqual(['tests_not_run']);
  });

  test('with only an exit code, nothing counts as checked', async () => {
    const { report, reasons } = await judged(scripts('only an exit code').write(version(6, shipIs(6))));
    expect(reasons).toEqual(['tests_not_run']);
    expect(report.facts).toMatchObject({ tests: { status: 'not_checked' }, replay: { status: 'not_checked' } });
  });
});
