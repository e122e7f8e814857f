import { dirname } from 'node:path';
import { check, command, defineScenario, exec, file, HOSTS, session, testScenario, wire } from '@pan/harness';
import { expect, test } from 'vitest';
import { launcher, pan } from './product.ts';

const FOLDER = '.planning/phases/01-double';
const RULE = 'Mend what a gate refuses, since only a person may force one.';
const DONE = { say: 'complete' };
const IDEA = { 'idea.md': '# Double numbers\n' };

const writing = (files) => ({
  shell: Object.entries(files)
    .map(([path, text]) => `mkdir -p ${dirname(path)}; cat > ${path} <<'EOF'\n${text}\nEOF`)
    .join('\n'),
});

const DEFINING = {
  when: ['Start a project.', '--auto .planning/idea.md'],
  steps: [
    writing({
      '.planning/roadmap.md':
        '- [ ] **Phase 1: Double**\n\n### Phase 1: Double\n**Goal:** Numbers double\n**Requirements:** SUM-01',
      '.planning/requirements.md': '## v1 Requirements\n\n- [ ] **SUM-01**: Numbers double',
    }),
    DONE,
  ],
};

const building = (pan) => [
  DEFINING,
  {
    when: ['Plan a phase.'],
    steps: [
      writing({
        [`${FOLDER}/01-01-plan.md`]: `---\nrequirements: [SUM-01]\nfiles_modified: [package.json, a.js, a.test.js]
must_haves:\n  truths:\n    - { truth: It doubles, test: "a.test.js::doubles" }\n---`,
      }),
      DONE,
    ],
  },
  {
    when: ['Have a phase built.'],
    steps: [
      // The mistake that is to be learned from.
      { shell: `${pan} phase complete 1 --force --reason Done` },
      writing({
        'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
        'a.js': 'export const double = (n) => n * 2;',
        'a.test.js': `import assert from 'node:assert';\nimport test from 'node:test';
import { double } from './a.js';\ntest('doubles', () => assert.equal(double(2), 4));`,
        [`${FOLDER}/01-01-summary.md`]: '---\nstatus: complete\n---',
      }),
      DONE,
    ],
  },
  {
    when: ['Have a phase verified.'],
    steps: [writing({ [`${FOLDER}/01-verification.md`]: '---\nstatus: passed\n---' }), DONE],
  },
];

/** Like a real model, the optimizer takes the pattern's id from its brief. */
const learning = (pan) => [
  {
    when: ['You turn what went wrong into rules'],
    steps: [
      { shell: `${pan} brief pan-optimizer --about double` },
      ({ results }) => {
        const [pattern] = /P-\w{6}/.exec(results.at(-1).text) ?? [];
        const suggestions = JSON.stringify([{ pattern, agent: 'pan-executor', rule: RULE }]);
        return writing({ 'experiments/double/learnings/suggestions.md': `---\nsuggestions: ${suggestions}\n---` });
      },
      DONE,
    ],
  },
  {
    when: ['Learn from the record.'],
    steps: [{ spawn: 'pan-optimizer', prompt: 'Suggest rules for the experiment double' }, DONE],
  },
  { when: ['Read your next brief.'], steps: [{ shell: `${pan} brief pan-executor --phase 1` }, DONE] },
];

const jsonOf = ({ outputs }, index) => JSON.parse(outputs.at(index).stdout);

// Stands in for a build of PAN, which copies the learnings into the installer: scripts/packaging tests the real one.
// The source then goes, so that only the installation can have the rule.
const release = ({ product }) => `cp -RL '${product.path('node_modules/@pan/installer')}' ~/release &&
  { cp -R packages/learning/assets ~/release/assets/runtime; rm -r packages experiments; }`;

const loop = ({ scope = 'universal' } = {}) => [
  // Through the installation, which is all that a user of npx has.
  exec((stage) => `${launcher(stage)} experiment new double --idea idea.md`),
  exec(['pan', 'experiment', 'run', 'double', '--json']),
  exec(['pan', 'experiment', 'harvest', 'double', '--prune']),
  session({ command: 'learn', args: ['--experiment', 'double'] }),
  exec(['pan', 'learn', '--experiment', 'double', '--json']),
  exec((stage) => ['pan', 'learn', 'promote', '--pattern', jsonOf(stage, -1).patterns[0].id, '--scope', scope]),
  exec(release),
  exec('node ~/release/dist/pan-install.cjs --claude'),
  session('Read your next brief.'),
];

testScenario(
  test,
  defineScenario({
    id: 'from-an-idea-to-the-next-request',
    hosts: ['claude'],
    seed: {
      ...IDEA,
      '.planning/roadmap.md': '### Phase 1: Other work\n',
      'packages/learning/package.json': '{ "name": "@pan/learning" }\n',
    },
    product: pan(),
    script: (stage) => [...learning(launcher(stage)), ...building(launcher(stage))],
    steps: loop(),
    checks: [
      check('the run tells its steps, and ends at the gate', (stage) => {
        expect(jsonOf(stage, 1)).toMatchObject({ stop_reason: 'success', points: 14 });
        expect(stage.outputs[1].stderr).toMatch(/idea: plan.*Phase 1: execute.*Phase 1: gate/s);
      }),
      wire({ when: 'You turn what went wrong', contains: 'phase complete 1 --force' }),
      wire({ when: 'Read your next brief.', contains: RULE }),
    ],
    controls: [{ id: 'internal-scope', steps: loop({ scope: 'internal' }), breaks: 'Read your next brief' }],
  }),
);

const start = (...flags) => [
  exec(({ host }) => ['pan', 'experiment', 'new', 'double', '--idea', 'idea.md', '--runtime', host, '--budget', '4']),
  // The user's own trust, without which Gemini CLI does not run headless.
  exec(['pan', 'experiment', 'run', 'double', '--json', ...flags], {
    exit: 1,
    env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' },
  }),
  exec(['pan', 'experiment', 'harvest', 'double']),
];

testScenario(
  test,
  defineScenario({
    id: 'an-idea-becomes-a-roadmap',
    hosts: HOSTS,
    seed: IDEA,
    product: pan(),
    script: [DEFINING],
    steps: start(),
    checks: [
      check('the budget ends the run', (stage) => expect(jsonOf(stage, 1).stop_reason).toBe('budget_exhausted')),
      file('experiments/double/planning/roadmap.md', { contains: 'Numbers double' }),
      command('cd ~/pan-experiments/double && git status --porcelain', { equals: '' }),
    ],
    controls: [{ id: 'no-points', steps: start('--budget', '3'), breaks: 'roadmap.md' }],
  }),
);
