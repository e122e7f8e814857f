import { work } from '../inputs/code.ts';
import { planText, summary, verification } from '../inputs/planning.ts';
import { type Case, verbs } from './case.ts';
import { built, COMMIT, completed, planned, reviewed, verified, writing } from './stages.ts';

const MUTATE = 'verify mutate --base main --sample 6';

const shards = built.after(...[1, 2].map((shard) => `pan ${MUTATE} --shard ${shard}/2 --report ~/shard${shard}.json`));
const unsure = built.after(
  writing(({ current }) => verification(current, 'human_needed')),
  'pan findings record {folder}/*-verification.md --phase {phase} || true',
);
const requested = completed.after('pan merge request');
const accepting = built.after('pan uat start {phase}');
const COMPLAINT = "uat record {phase} 1 --result issue --said 'It crashes'";

/** A finding about old code that the phase broke, and a test that shows it. */
const provable = reviewed.after(
  writing({
    'test/absent.test.js': `import assert from 'node:assert';\nimport { existsSync } from 'node:fs';
import test from 'node:test';\ntest('is absent', () => assert.ok(!existsSync('{plan.source}')));\n`,
  }),
);

const finished = planned.after(
  "sed -i.old 's/- \\[ \\]/- [x]/' .planning/roadmap.md .planning/requirements.md && git clean --quiet --force",
  writing(({ phases }) => Object.assign({}, ...phases.map((phase) => verification(phase)))),
  writing(({ phases }) =>
    Object.assign({}, ...phases.flatMap((phase) => phase.plans.map((plan) => summary(phase, plan)))),
  ),
  COMMIT,
);

const ERRAND = { source: 'src/errand.js', test: 'test/errand.test.js', symbol: 'errand' };
const errandDone = writing((shape) => work(ERRAND, 1, shape));
const quick = planned.after('pan quick start Errand', 'pan template plan --quick 1', (world) =>
  world.project.write({
    [world.fill('{answer.file}')]: planText(world.shape.current, { ...ERRAND, id: '01' }, world.shape),
  }),
);
const quickDone = quick.after(
  'pan quick check 1',
  errandDone,
  'pan template summary --quick 1',
  writing({ '{answer.file}': '---\nstatus: complete\n---\n' }),
);

const debugging = planned.after('pan debug start Errand');
const debugged = debugging.after(errandDone, ({ project }) =>
  project
    .replace(
      '.planning/debug/errand.md',
      /^## Reproduction\n[^#]*/m,
      `## Reproduction\n\n- It fails — \`${ERRAND.test}::errand raises\`\n\n`,
    )
    .replace('.planning/debug/errand.md', /^root_cause:.*/m, 'root_cause: It was missing')
    .replace('.planning/debug/errand.md', /^fix:.*/m, 'fix: Add it'),
);

export const GATES: Case[] = [
  ...verbs(planned, [
    'verify plan-set {phase}',
    'phase start {phase}',
    'quick start Errand',
    'debug start Errand',
    'debug similar {name} crashes',
    'release tag v1.0.0',
    'findings suppressions',
    ['findings show f-00000001', { says: 'not rounded' }],
  ]),
  ...verbs(built, [
    'check --base main',
    'test run --phase {phase}',
    'requirements trace {phase}',
    'verify test-integrity {phase}',
    'verify stubs {phase}',
    'verify red {phase}',
    'verify scope {phase}',
    'verify reconcile {phase}',
    MUTATE,
    'verify-summary {folder}/{plan.id}-summary.md',
    'brief pan-reviewer --phase {phase}',
    ['review scope {phase}', { says: '{plan.source}' }],
    'review run {phase} --host claude',
    'review tally ~/review.md ~/second.md --phase {phase}',
    'findings record ~/review.md --phase {phase}',
    'uat start {phase}',
  ]),
  ...verbs(shards, ['verify mutate-merge ~/shard?.json']),
  ...verbs(reviewed, [
    'findings list',
    ['findings debt', { says: '{plan.source}' }],
    'findings dispose {answer.findings.0.id} --as deferred --reason Later',
  ]),
  ...verbs(provable, [
    ["findings prove {answer.findings.0.id} --test 'test/absent.test.js::is absent'", { says: 'confirmed' }],
  ]),
  ...verbs(planned.after(': > .planning/findings.jsonl'), ['findings restore']),
  ...verbs(verified, ['verify stale {phase}', 'phase gate {phase}', 'phase complete {phase}']),
  ...verbs(unsure, ['phase approve {phase} --reason Seen']),
  ...verbs(accepting, [COMPLAINT]),
  ...verbs(accepting.after(`pan ${COMPLAINT}`), ['uat diagnose {phase}']),
  ...verbs(completed, ['merge request']),
  ...verbs(requested, [['merge list', { says: '{answer.request.code}' }], 'merge confirm {answer.request.code}']),
  ...verbs(planned.after(errandDone, COMMIT), ['release rollback HEAD']),
  ...verbs(finished, ['milestone audit v1.0', 'milestone complete v1.0']),
  ...verbs(quick, ['quick check 1']),
  ...verbs(quickDone, ['quick complete 1']),
  ...verbs(debugged, [['debug list', { says: 'errand' }], 'debug check errand', 'debug resolve errand']),
];
