import { afterEach, expect, test, vi } from 'vitest';
import { pan } from '../pan.ts';
import { PLAN } from '../planning/project.ts';
import { edit, expectTwins, OLD_TEST, PHASE, pottery, verdict, write } from './project.ts';

const KILN = 'test/kiln.test.js';
const executor = { agent: 'pan-executor', advice: 'BLOCKED_SPEC_CONFLICT' };

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

/** An answer is kept only if the files that it rests on have been still for a moment. */
const keepAnswers = () => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000 });

test('a verifier writes its report, scratch files and build output, and nothing else', async () => {
  const report = `${PHASE}/01-VERIFICATION.md`;
  const twins = [
    [edit('src/clay.js', '1', '2'), write(report, 'status: passed')],
    [write(`${PHASE}/01-01-SUMMARY.md`, ''), `cat > ${report} <<EOF\nstatus: passed\nEOF`],
    [write('verification.md', ''), write('/tmp/try.js', '')],
    ['npm test > out.txt', 'npm test 2>&1 >/dev/null | tail > "$TMPDIR/out.txt"'],
    ['rm -r src', 'rm -rf dist && npm run build > dist/log'],
    ['cp -r . /tmp/copy; sed -i s/1/2/ src/clay.js', 'cp -r . /tmp/copy; cd /tmp/copy; sed -i s/1/2/ src/clay.js'],
    ['git checkout HEAD~ -- src/clay.js', 'git diff HEAD~ -- src/clay.js'],
    ['git stash', 'git stash list'],
    ['git checkout HEAD~', 'git merge-base main HEAD'],
    ['git switch main', 'git log --grep=revert'],
    ['git bisect start', 'git bisect log'],
    ['git pull --rebase', 'git fetch'],
    ['git reset --hard', `git add ${report} && git commit -m Verify`],
  ];
  await expectTwins(pottery(), twins, { agent: 'pan-verifier', advice: 'in your report' });
});

test.each([
  ['pan-plan-checker', `${PHASE}/01-PLAN-CHECK.md`],
  ['pan-reviewer', `${PHASE}/01-review.md`],
  ['pan:pan-hardener', '.planning/reviews/01/hardener.md'],
  ['pan-meta-reviewer', '.planning/reviews/01/meta.md'],
])("%s writes its own report and not the verifier's", async (agent, report) => {
  const twins = [[write(`${PHASE}/01-verification.md`, ''), write(report, '')]];
  await expectTwins(pottery(), twins, { agent, advice: 'its own report' });
});

test('an executor writes its summary, and not the verification', async () => {
  const twins = [[write(`${PHASE}/01-verification.md`, ''), write(`${PHASE}/01-01-summary.md`, '')]];
  await expectTwins(pottery(), twins, { ...executor, advice: "the verifier's" });
});

test("an executor changes its plan's tests and new ones, and no others", async () => {
  const project = pottery();
  project.commit('Add a test', { 'test/extra.test.js': OLD_TEST });
  const twins = [
    [edit(KILN, '1200', '900'), edit('test/clay.test.js', '1200', '900')],
    [write(KILN, ''), write('test/new.test.js', '')],
    [`sed -i s/1200/900/ ${KILN}`, 'sed -i s/1200/900/ test/extra.test.js src/clay.js'],
    ['ls test/*.js | xargs sed -i s/a/b/', 'ls src/*.js | xargs sed -i s/a/b/'],
    ['rm -r test', 'rm test/extra.test.js'],
    [`git mv ${KILN} ${KILN}.off`, `cp ${KILN} test/copy.test.js`],
  ];
  await expectTwins(project, twins, executor);
  expect(await verdict(project, edit(KILN, '1200', '900'))).toBe('allowed');
});

test('an executor on a quick task changes the tests that its plan lists, whatever phase is open', async () => {
  const project = pottery();
  project.write({ '.planning/quick/1-cool/1-plan.md': `---\nfiles_modified: [${KILN}]\n---\n` });
  expect(await verdict(project, edit(KILN, '1200', '900'), executor.agent)).toBe('allowed');
});

test('an executor restores a weakened test by any means, and may not weaken it further', async () => {
  const project = pottery();
  project.commit('Weaken', { [KILN]: OLD_TEST.replace('test(', 'test.skip(').replace('1200', '900') });
  const further = edit(KILN, 'assert.equal(fire(), 900);', '');
  const mends = [
    write(KILN, OLD_TEST),
    edit(KILN, 'test.skip(', 'test('),
    `sed -i 's/test.skip/test/' ${KILN}`,
    `git checkout HEAD~ -- ${KILN}`,
    `git show HEAD~:${KILN} > ${KILN}`,
    `apply_patch <<E\n*** Update File: ${KILN}\n@@\n-  assert.equal(fire(), 900);\n+  assert.equal(fire(), 1200);\n });\nE`,
  ];
  await expectTwins(
    project,
    mends.map((mend) => [further, mend]),
    executor,
  );
  expect(await verdict(project.write({ [KILN]: null }), write(KILN, OLD_TEST), 'pan-executor')).toBe('allowed');
});

test('what git said of a test is kept until the plan changes, and a failure of git is not', async () => {
  keepAnswers();
  const project = pottery();
  const withoutGit = (call) => {
    vi.stubEnv('PATH', '');
    return verdict(project, call, executor.agent).finally(vi.unstubAllEnvs);
  };
  expect(await withoutGit(write(KILN, OLD_TEST))).toContain(executor.advice);
  expect(await verdict(project, write(KILN, OLD_TEST), executor.agent)).toBe('allowed');
  expect(await withoutGit(write(KILN, OLD_TEST))).toBe('allowed');
  expect(await withoutGit(write(KILN, ''))).toContain(executor.advice);
  project.replace(`${PHASE}/01-01-PLAN.md`, '[src/clay.js]', '[src/clay.js, "test/*.js"]');
  expect(await verdict(project, write(KILN, ''), executor.agent)).toBe('allowed');
});

test("a later phase's plan gives leave only once that phase is started", async () => {
  keepAnswers();
  const later = PLAN.replace('01-clay', '02-glazing').replace('[src/clay.js]', '[src/clay.js, "test/*.js"]');
  const project = pottery({ '.planning/phases/02-glazing/02-01-PLAN.md': later });
  const change = () => verdict(project, edit(KILN, '1200', '900'), 'pan-executor');
  expect(await change()).toContain('no plan of this phase');
  await pan(project.root, ['verify', 'plan-set', '2']);
  expect(await pan(project.root, ['phase', 'start', '2'])).toMatchObject({ exitCode: 0 });
  expect(await change()).toBe('allowed');
});
