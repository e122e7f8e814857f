import { check, command, defineScenario, file, HOSTS, session, user } from '@pan/harness';
import { expect } from 'vitest';
import { launcher, pan } from '../product.ts';
import { SHOP } from '../shop.ts';

const CONTEXT = '.planning/phases/01-discounts/01-context.md';
const CLEAR = 'ux,quality,integrations,constraints,terminology,completion';
const TALK = [
  { topic: 'scope', question: 'Can vouchers be combined?', when: /combined/, say: 'One voucher for each basket' },
  { topic: 'data', question: 'Is a voucher an amount or a share?', when: /amount or a share/, say: 'A fixed amount' },
  {
    topic: 'edge-cases',
    question: 'What if it is worth more than the basket?',
    when: /worth more/,
    say: 'Stop at zero',
  },
];

/** The model only knows an answer if the host brought it from the user. */
const answerTo = ({ question }, { history }) => {
  const { given } = history.findLast(({ said }) => said.includes(question));
  return TALK.find(({ say }) => given.join().includes(say))?.say ?? 'Nobody answered';
};

function script(stage) {
  const run = (verb) => `${launcher(stage)} ${verb} --phase 1`;
  const asking = TALK.flatMap((item, index) => [
    { shell: run(`clarify ask ${item.topic} "${item.question}" --recommend "Keep it simple"`) },
    { say: item.question },
    (told) => ({ shell: run(`clarify answer ${index + 1} "${answerTo(item, told)}"`) }),
  ]);
  const context = (told) =>
    `# Phase 1: Discounts - Context\n\n## Decisions\n\n${TALK.map((item) => `- ${answerTo(item, told)}\n`).join('')}`;
  const scoring = { shell: run(`clarify score --clear ${CLEAR} --missing ${TALK.map(({ topic }) => topic)}`) };
  const steps = [scoring, ...asking, (told) => ({ write: CONTEXT, content: context(told) }), { say: 'Settled.' }];
  return [{ when: ['Settle what a phase should be'], steps }];
}

const discuss = session({ command: 'discuss-phase', args: ['1'] });

export const discussPhase = defineScenario({
  id: 'discuss-phase-after-three-answers',
  hosts: HOSTS,
  covers: ['discuss-phase'],
  seed: SHOP,
  product: pan(),
  script,
  steps: [discuss, user(TALK)],
  checks: [
    check('the user answered three times', ({ metrics }) => expect(metrics.answers).toBe(3)),
    file(CONTEXT, { contains: TALK.map(({ say }) => say) }),
    command(['pan', 'clarify', '--phase', '1', '--json'], { contains: TALK.map(({ say }) => say) }),
  ],
  controls: [{ id: 'user-leaves', steps: [discuss, user(TALK.slice(0, 2))], breaks: `file ${CONTEXT}` }],
});
