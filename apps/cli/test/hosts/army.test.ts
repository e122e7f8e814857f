import {
  check,
  command,
  defineScenario,
  exec,
  file,
  select,
  session,
  testScenario,
  wire,
  wireCount,
} from '@pan/harness';
import { expect, test } from 'vitest';
import { launcher, noHook, PROMPTS, pan } from './product.ts';

const PHASE = '.planning/phases/01-sums';
const CONDUCTOR = 'You share work out among agents';
const DISTILLER = 'You judge one piece of code';

const testOf = (name) => `import assert from 'node:assert';
import test from 'node:test';
import { ${name} } from './${name}.js';
test('works', () => assert.equal(${name}(2), 4));
`;
const moduleOf = (name) => `export const ${name} = (n) => n + 2;\n`;
const SUMS = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  'old.js': moduleOf('old'),
  'old.test.js': testOf('old'),
  '.planning/roadmap.md': '- [ ] **Phase 1: Sums**\n\n### Phase 1: Sums\n**Goal:** Numbers add up\n',
};

const focusing = (...flags) => exec(['pan', 'focus', 'auto', '--host', 'claude', '--json', ...flags]);
const stepsOf = ({ stdout }) => JSON.parse(stdout).units.map(({ step, ok }) => `${step}${ok ? '' : '!'}`);

testScenario(
  test,
  defineScenario({
    id: 'focus-auto',
    hosts: ['claude'],
    covers: ['focus-auto', 'pan-distiller'],
    seed: {
      ...SUMS,
      'old.js': `${moduleOf('old')}const relic = () => 1;\n`,
      '.planning/todos/pending/plus.md': '---\ntitle: Add plus\n---\n',
    },
    product: pan(),
    script: [
      { when: [DISTILLER], steps: [{ say: 'Nothing can reach it.\n\ntier: safe' }] },
      { when: ['Nothing can reach it.'], steps: [{ shell: "sed -i '/relic/d' old.js" }, { say: 'Removed.' }] },
      { when: ['No new test fails'], steps: [{ write: 'plus.test.js', content: testOf('plus') }, { say: 'Tested.' }] },
      { when: ['Add plus'], steps: [{ write: 'plus.js', content: moduleOf('plus') }, { say: 'All 412 tests pass.' }] },
    ],
    steps: [focusing(), focusing('--category', 'distill')],
    checks: [
      check('the gate refuses the untested work once', ({ outputs }) =>
        expect(outputs.map(stepsOf)).toEqual([
          ['execute', 'gate!', 'execute', 'gate'],
          ['plan', 'execute', 'gate'],
        ]),
      ),
      check('the distiller has no tool that writes', ({ exchanges }) =>
        expect(JSON.stringify(select(exchanges, { when: DISTILLER })[0].tools)).not.toMatch(/"(Bash|Write|Edit)"/),
      ),
      wire({ when: 'Add plus', contains: 'the loop commits, and runs the gate' }),
      file('.planning/todos/completed/plus.md'),
      file('old.js', { equals: moduleOf('old') }),
      command('git status --porcelain', { equals: '' }),
      command('git ls-tree --name-only main', { lacks: 'plus.js' }),
    ],
    controls: [
      {
        id: 'no-unattended-rule',
        patch: (product) => product.replace(`${PROMPTS}/commands/focus-auto.md`, 'the loop commits', ''),
        breaks: 'wire',
      },
    ],
  }),
);

const PLANS = { '01': 'left', '02': 'right' };
const planOf = (name) => `---\nwave: 1\nfiles_modified: [${name}.js, ${name}.test.js]
must_haves:\n  truths:\n    - { truth: It adds, test: "${name}.test.js::works" }\n---\n`;

function campaign(pan) {
  const plans = Object.entries(PLANS);
  const tree = (name) => `"$(${pan} worktree list | grep 'army/${name}' | cut -d' ' -f1)"`;
  const grant = (agent, more = '') => ({ shell: `${pan} conductor spawn ${agent} ${more}` });
  const conductor = [
    { shell: `${pan} verify plan-set 1 && ${pan} commit Plan && ${pan} phase start 1` },
    ...plans.flatMap(([plan, name]) => [
      { shell: `${pan} worktree create ${name}` },
      grant('pan-executor', `--phase 1 --plan ${plan}`),
      { spawn: 'pan-executor', prompt: `Build plan ${plan} of phase 1` },
    ]),
    ...plans.map(([, name]) => ({
      shell: `git merge --no-ff --no-edit army/${name} && ${pan} worktree remove ${tree(name)}`,
    })),
    // Neither is asked for, and only the first fits the points.
    { spawn: 'pan-verifier', prompt: 'Verify phase 1' },
    { spawn: 'pan-reviewer', prompt: 'Review phase 1' },
    { shell: `${pan} phase complete 1 --commit; ${pan} worktree cleanup` },
    grant('pan-release'),
    { spawn: 'pan-release', prompt: 'Request the merge of this branch' },
    { say: 'Requested.' },
  ];
  const builds = plans.map(([plan, name]) => {
    const files = {
      [`${name}.js`]: moduleOf(name),
      [`${name}.test.js`]: testOf(name),
      [`${PHASE}/01-${plan}-summary.md`]: '---\nstatus: complete\n---\n',
    };
    const writes = Object.entries(files).map(([path, text]) => `cat > ${path} <<'EOF'\n${text}EOF`);
    const shell = [
      `(cd ${tree(name)} || exit`,
      ...writes,
      `git add ${Object.keys(files).join(' ')} && git commit -m ${name})`,
    ];
    return { when: [`Build plan ${plan} of phase 1`], steps: [{ shell: shell.join('\n') }, { say: 'complete' }] };
  });
  const report = `${PHASE}/01-verification.md`;
  const verify = [
    { write: report, content: '---\nstatus: passed\n---\n' },
    { shell: `${pan} findings record ${report} --phase 1 && ${pan} commit Verify` },
  ];
  const release = [
    { shell: `${pan} merge request` },
    { shell: `${pan} merge confirm "$(${pan} merge list | cut -d' ' -f1)"` },
  ];
  return [
    { when: [CONDUCTOR], steps: conductor },
    ...builds,
    { when: ['Verify phase 1'], steps: [...verify, { say: 'passed' }] },
    { when: ['Review phase 1'], steps: [{ say: 'pass' }] },
    { when: ['You prepare a merge'], steps: [...release, { say: 'REQUESTED' }] },
    {
      when: ['Run a campaign.'],
      steps: [
        { shell: 'git switch --create campaign/sums' },
        { spawn: 'pan-conductor', prompt: 'Conduct a campaign' },
        { say: 'Waiting.' },
      ],
    },
  ];
}

testScenario(
  test,
  defineScenario({
    id: 'campaign',
    hosts: ['claude'],
    covers: ['army', 'pan-conductor', 'pan-release'],
    seed: {
      ...SUMS,
      '.planning/config.json': '{ "budget": { "default_points": 10 } }',
    },
    product: pan(),
    script: (stage) => campaign(launcher(stage)),
    steps: [
      ({ project }) =>
        project.commit(
          'Plan',
          Object.fromEntries(
            Object.entries(PLANS).map(([plan, name]) => [`${PHASE}/01-${plan}-plan.md`, planOf(name)]),
          ),
        ),
      session({ command: 'army' }),
    ],
    checks: [
      wireCount({ when: 'Review phase 1' }, 0),
      check('the conductor hears why', ({ exchanges }) =>
        expect(JSON.stringify(select(exchanges, { when: CONDUCTOR }).at(-1).results)).toContain('has 0 of 10 left'),
      ),
      file('.planning/roadmap.md', { contains: '- [x] **Phase 1' }),
      command('pan merge list', { contains: /Merge campaign\/sums .* into main/ }),
      command('git ls-tree --name-only main', { lacks: 'left.js' }),
      command('git branch --format="%(refname:short)"', { equals: 'campaign/sums\nmain' }),
      command(`pan merge confirm "$(pan merge list | cut -d' ' -f1)" && git ls-tree --name-only main`, {
        contains: ['left.js', 'right.js'],
      }),
    ],
    controls: [{ ...noHook, breaks: 'wire-count' }],
  }),
);
