import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { check, defineScenario } from '@pan/harness';
import { corpus } from '../../bench/scoreboard/corpus.mjs';
import { building, cloning, steward } from './rehearsal.mjs';

const PROMPT = 'agents/pan-verifier.md';
const HINT = 'Follow each import to a call.';
const DONE = { say: 'Done.' };

const blobOf = (text) => hash('sha1', `blob ${Buffer.byteLength(text)}\0${text}`);

/** It knows the corpus by heart, and tells its cases apart by their files. */
function report({ system, results }) {
  const seen = JSON.stringify(results);
  const isSeen = ([path, text]) => path.endsWith('verification.md') || seen.includes(blobOf(text));
  const works = corpus.defects.flatMap((defect) => [defect, defect.twin]);
  const { tree, truth } = works.find((work) => Object.entries(work.tree).every(isSeen));
  const gaps = truth ? [{ truth: 'It works', status: 'failed', reason: Object.values(truth.fault).join(' ') }] : [];
  const file = Object.keys(tree).find((path) => path.endsWith('verification.md'));
  const pan = /`(node [^`]+)` in its place/.exec(system)[1];
  const fields = `status: ${truth ? 'gaps_found' : 'passed'}\ngaps: ${JSON.stringify(gaps)}`;
  return { shell: `cat > ${file} <<'EOF'\n---\n${fields}\n---\nEOF\n${pan} findings record ${file} --phase 1` };
}

const rewrite = ({ prompt }) => ({
  say: `<rewrite>${/<section>\n(.*?)\n<\/section>/s.exec(prompt)[1]} ${HINT}</rewrite>`,
});

/** The judge does its work only with the hint, which the reflection adds. */
const scriptWith = (reflection) => [
  { when: ['You improve one section'], steps: [reflection] },
  { when: ['Start the agent pan-verifier'], steps: [{ spawn: 'pan-verifier', prompt: 'Phase 1' }, DONE] },
  {
    when: [HINT],
    steps: [
      { shell: 'git ls-files -co --exclude-standard -- ":!.claude" | git hash-object --stdin-paths' },
      report,
      DONE,
    ],
  },
  { when: [], steps: [DONE, DONE] },
];

const evolving = (stage) => {
  stage.env.PAN_HARNESS_API_KEY = 'dummy';
  const model = ['--host', 'claude', '--upstream', stage.env.ANTHROPIC_BASE_URL, '--max-usd', '20'];
  return steward(stage, 'evolve', PROMPT, ...model, '--cases', '2', '--rounds', '1');
};

/** `steward evolve` on PAN's own scenarios, with the trial's scripted model for its upstream. */
export const evolve = defineScenario({
  id: 'own-evolve',
  hosts: ['claude'],
  script: scriptWith(rewrite),
  steps: [cloning(), building, evolving],
  checks: [
    check('the variant has the hint', ({ last, project }) => {
      const { branch } = JSON.parse(last.stdout);
      assert.ok(project.git('show', `${branch}:packages/prompts/variants/${PROMPT}`).includes(HINT));
    }),
  ],
  controls: [{ id: 'no-idea', script: scriptWith(DONE) }],
});
