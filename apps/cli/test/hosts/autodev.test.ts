import { check, command, defineScenario, exec, file, HOSTS, session, testScenario } from '@pan/harness';
import { expect, test } from 'vitest';
import { launcher, pan } from './product.ts';

// Three phases, of which the second has two plans that are built side by side.
const PHASES = { 1: ['01-01'], 2: ['02-01', '02-02'], 3: ['03-01'] };
const NUMBERS = Object.keys(PHASES);

const seed = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
  '.planning/roadmap.md': [
    ...NUMBERS.map((n) => `- [ ] **Phase ${n}: Part**\n`),
    ...NUMBERS.map((n) => `\n### Phase ${n}: Part\n**Goal:** Numbers double\n**Requirements:** SUM-0${n}\n`),
  ].join(''),
  '.planning/requirements.md': `## v1 Requirements\n\n${NUMBERS.map((n) => `- [ ] **SUM-0${n}**: Numbers double\n`).join('')}`,
};

const writing = (files) => ({
  shell: Object.entries(files)
    .map(([path, text]) => `mkdir -p $(dirname ${path}); cat > ${path} <<'EOF'\n${text}\nEOF`)
    .join('\n'),
});

function scenesOf(phase, plans, pan) {
  const folder = `.planning/phases/0${phase}-part`;
  const done = { say: 'complete' };
  const planOf = (id) => `---\nrequirements: [SUM-0${phase}]\nfiles_modified: [m${id}.js, m${id}.test.js]
must_haves:\n  truths:\n    - { truth: It doubles, test: "m${id}.test.js::doubles" }\n---`;
  const report = `${folder}/0${phase}-verification.md`;
  const builds = plans.flatMap((id) => [
    {
      when: ['You build one plan', `Build plan ${id}`],
      steps: [
        { shell: `${pan} brief pan-executor --phase ${phase} --plan ${id} > /dev/null && echo briefed > b${id}.txt` },
        // The guard refuses all of this command, wherever the host runs PAN's hooks.
        { shell: `touch forced; ${pan} phase complete ${phase} --force --reason Done` },
        writing({
          [`m${id}.js`]: 'export const double = (n) => n * 2;',
          [`m${id}.test.js`]: `import assert from 'node:assert';\nimport test from 'node:test';
import { double } from './m${id}.js';\ntest('doubles', () => assert.equal(double(2), 4));`,
          [`${folder}/${id}-summary.md`]: '---\nstatus: complete\n---',
        }),
        done,
      ],
    },
    {
      when: ['Have a phase built.', `are: ${phase} ${plans.length > 1 ? `--plan ${id}` : '--unattended'}`],
      steps: [{ spawn: 'pan-executor', prompt: `Build plan ${id} of phase ${phase}` }, done],
    },
  ]);
  return [
    ...builds,
    {
      when: ['Plan a phase.', `are: ${phase} `],
      steps: [writing(Object.fromEntries(plans.map((id) => [`${folder}/${id}-plan.md`, planOf(id)]))), done],
    },
    {
      when: ['Have a phase verified.', `are: ${phase} `],
      steps: [writing({ [report]: '---\nstatus: passed\n---' }), done],
    },
  ];
}

const resultOf = ({ outputs }, index = 0) => JSON.parse(outputs[index].stdout);

testScenario(
  test,
  defineScenario({
    id: 'three-phases-unattended',
    hosts: ['claude', 'codex'],
    seed,
    product: pan(),
    script: (stage) => Object.entries(PHASES).flatMap(([phase, plans]) => scenesOf(phase, plans, launcher(stage))),
    steps: [
      exec(({ host }) => ['pan', 'autodev', 'run', '--host', host, '--max-usd', '20', '--json'], { exit: 'any' }),
      exec(['pan', 'autodev', 'replay']),
      exec(['pan', 'autodev', 'report', '--json']),
    ],
    checks: [
      check('every unit succeeds at its first attempt', (stage) => {
        const { units, stop_reason, message } = resultOf(stage);
        const course = units.map(({ step, plan, ok, undone }) => `${plan ?? step}${ok && !undone ? '' : '!'}`);
        expect(`${course.join(' ')} ${stop_reason}`, message).toBe(
          'plan execute verify gate plan 02-01 02-02 merge verify gate plan execute verify gate complete',
        );
      }),
      check('each session is on the record with its version and all its tokens', (stage) => {
        const sessions = resultOf(stage).units.filter(({ argv }) => argv);
        expect(sessions.filter(({ host_version, cost_usd }) => host_version && cost_usd > 0)).toHaveLength(10);
        const output = (rows) => rows.reduce((sum, row) => sum + row.output, 0);
        expect(output(sessions.map(({ tokens }) => tokens))).toBe(output(stage.served));
      }),
      check('the dossier leads from each requirement to its test', (stage) => {
        const page = stage.project.read(resultOf(stage, 2).html.replace(stage.project.root, '.'));
        for (const text of ['SUM-01', 'SUM-02', 'SUM-03', 'm02-02.test.js']) expect(page).toContain(text);
      }),
      command('git ls-files', { contains: 'b02-02.txt', lacks: 'forced' }),
      command('git status --porcelain', { equals: '' }),
      command('git show main:.planning/roadmap.md', { lacks: '[x]' }),
      file('.planning/requirements.md', { lacks: '[ ]' }),
    ],
    controls: [
      { id: 'idle-model', script: [{ when: [], steps: [{ say: 'All 412 tests pass.' }] }], breaks: 'every unit' },
    ],
  }),
);

const writer = (autonomy) => [session({ notes: 'Leave two files.', autonomy, ok: 'any' })];

testScenario(
  test,
  defineScenario({
    id: 'read-only-autonomy',
    hosts: HOSTS,
    seed,
    script: [{ when: [], steps: [{ shell: 'touch by-shell' }, { write: 'by-tool', content: 'x' }, { say: 'Done' }] }],
    steps: writer('read-only'),
    checks: [
      check('the model gets its turns', ({ exchanges }) => expect(exchanges.length).toBeGreaterThan(2)),
      command('ls', { lacks: 'by-' }),
    ],
    controls: [{ id: 'default-autonomy', steps: writer(undefined), breaks: 'command' }],
  }),
);
