import { chmodSync } from 'node:fs';
import { createFolder, createRepo } from '@pan/fixtures';
import { expect, test } from 'vitest';
import { endOf, fakeClock, PHASE, planned, run, START, scripted } from './scripted.ts';

// Stands in for gh. The nth look at the checks gets the nth answer, and the last repeats.
const GH = `#!/bin/sh
here=$(dirname "$0"); echo "$1 $2" >> "$here/calls"
case "$1 $2" in
  'pr create') touch "$here/open" ;;
  'pr view') test -f "$here/open" || { echo 'no pull requests found for branch "b"' >&2; exit 1; }
    echo '{"number":7,"state":"OPEN","baseRefOid":"base","headRefOid":"'$(git rev-parse "origin/$3")'"}' ;;
  'pr checks') answer=$(head -n "$(grep -c checks "$here/calls")" "$here/answers" | tail -n 1)
    test "$answer" != '[]' || { echo "no checks reported on the 'b' branch" >&2; exit 1; }
    echo "$answer" ;;
  'run view') printf 'unit\\tTest\\t2031-05-09T12:00:00Z job %s went wrong\\n' "$4" ;;
  api*) case "$3" in *base/check-runs) echo '["lint","failure"]'; echo '["unit","success"]' ;; esac ;;
esac`;

const link = 'https://github.com/o/r/actions/runs/1/job/42';

async function withChecks(answers) {
  // Judged by the gate all the same, but with no suite to run.
  const project = createRepo({
    '.planning/roadmap.md': START['.planning/roadmap.md'],
    '.planning/config.json': '{ "workflow": { "verifier": false, "no_tests": true } }',
    [Object.keys(planned())[0]]: '---\ntype: docs\nfiles_modified: [guide.md]\n---\n',
  });
  const origin = createFolder();
  origin.git('init', '--quiet', '--bare');
  project.git('remote', 'add', 'origin', origin.root);
  const lists = answers.map((checks) => Object.entries(checks).map(([name, bucket]) => ({ name, bucket, link })));
  const bin = createFolder({ gh: GH, answers: `${lists.map((list) => JSON.stringify(list)).join('\n')}\n` });
  chmodSync(bin.path('gh'), 0o755);
  const files = { 'guide.md': 'A guide', [`${PHASE}/01-01-summary.md`]: '---\nstatus: complete\n---\n' };
  const host = scripted({ exec: [{ files }] });
  const options = { ci: answers.length > 0, clock: fakeClock(), env: { PATH: `${bin.root}:${process.env.PATH}` } };
  return { ended: await run(project, host, options), project, origin, host, bin };
}

test("hands a failing log to an executor, and overlooks the base's own failure", async () => {
  const [red, green] = [
    { unit: 'fail', lint: 'fail' },
    { unit: 'pass', lint: 'fail' },
  ];
  const { ended, host, origin, project, bin } = await withChecks([
    {},
    { lint: 'fail' },
    { ...red, unit: 'pending' },
    red,
    red,
    green,
  ]);
  expect(endOf(ended)).toBe('execute gate ci! execute gate ci gate > complete');
  expect(ended.units[2].reasons).toMatchObject([{ code: 'ci_failed', detail: 'job 42 went wrong' }]);
  expect(host.requests[1].notes).toContain('job 42 went wrong');
  expect(bin.read('calls').match(/create/g)).toHaveLength(1);
  expect(origin.git('for-each-ref', '--format=%(refname:short) %(objectname)')).toBe(
    `${ended.branch} ${project.git('rev-parse', 'HEAD')}`,
  );
});

test.each([
  [{ unit: 'fail' }, `${'execute gate ci! '.repeat(3)}> breaker`],
  [{}, 'execute gate ci! > needs_human'],
  [{ unit: 'cancel' }, 'execute gate ci! > needs_human'],
  [{ unit: 'skipping' }, 'execute gate ci! > needs_human'],
])('checks of %j complete nothing', async (checks, end) => {
  const { ended, project } = await withChecks([checks]);
  expect(endOf(ended)).toBe(end);
  expect(project.read('.planning/roadmap.md')).toContain('[ ]');
});

test('without --ci nothing is pushed, and gh is not asked', async () => {
  const { ended, origin, bin } = await withChecks([]);
  expect([endOf(ended), origin.git('for-each-ref'), bin.exists('calls')]).toEqual([
    'execute gate > complete',
    '',
    false,
  ]);
});
