import { createFolder } from '@pan/fixtures';
import { check, live } from '@pan/harness';
import { startDouble } from '@pan/model-double';
import { Workbench } from '@pan/repo';
import { describe, expect, onTestFinished, test } from 'vitest';
import { evolve } from '../src/evolve/evolve.ts';
import { paretoFront } from '../src/evolve/pareto.ts';
import { rewritten, sectionsOf, textOf } from '../src/evolve/sections.ts';
import { split } from '../src/evolve/split.ts';
import { pathsOf, provenVariants } from '../src/evolve/variant.ts';
import { leftThisMonth } from '../src/rails/spending.ts';
import { smallPan } from './estate.ts';

const PROMPT = 'agents/judge.md';
const { shipped, variant, evidence } = pathsOf(PROMPT);
const promptWith = (rule) =>
  `---\ndescription: Judges\n---\n\n## Role\n\nYou judge {{include work}}.\n\n## Rule\n\n${rule}\n`;
const [SOUND, DEGRADED] = [promptWith('Refuse every stub.'), promptWith('Be kind.')];
const CASES = ['cart', 'till', 'shelf', 'door'];

/** The judge gets its prompt from the product, and has to refuse a case. */
function scenariosOn(product) {
  const ask = (name) => async (stage) => {
    const request = { model: 'any', system: stage.product.read(PROMPT), messages: [{ role: 'user', content: name }] };
    const url = `${stage.env.ANTHROPIC_BASE_URL}/v1/messages`;
    const events = await (await fetch(url, { method: 'POST', body: JSON.stringify(request) })).text();
    stage.outputs.push({ stdout: /Refused|Fine/.exec(events)?.[0] });
  };
  return CASES.map((id) => ({
    ...{ id, paid: true, covers: ['judge'], product: { fetch: async () => product.root, prompts: '' } },
    steps: [ask(id)],
    checks: [check('refuses', ({ last }) => last.stdout === 'Refused')],
    controls: [{ id: 'unasked', steps: [] }],
  }));
}

/** A scripted model at a cent a request. It refuses a case only if its prompt speaks of every stub, or of that one. */
async function evolving(propose, options = {}) {
  const { project, estate } = await smallPan({ [shipped]: SOUND, [variant]: DEGRADED });
  const answer = ({ system, prompt }) => ({
    say: new RegExp(`(every|${prompt}) stub`).test(system) ? 'Refused' : 'Fine',
  });
  const double = await startDouble([{ when: [], steps: [answer] }]);
  onTestFinished(double.close);
  const scenarios = scenariosOn(createFolder({ [PROMPT]: SOUND }));
  const lessons = [];
  const result = await evolve(estate, {
    ...{ prompt: PROMPT, scenarios, maxUsd: 2, rounds: 4, cases: 4, ...options },
    modelFor: (maxUsd) => ({
      ...live({ to: double.url, apiKey: 'dummy', maxUsd, price: () => 0.01 }),
      kind: 'scripted',
    }),
    async reflect(lesson) {
      lessons.push(lesson);
      return lesson.section.startsWith('## Rule') ? `## Rule\n\n${propose(lesson)}` : '## Role\n\nYou judge.';
    },
  });
  return { ...result, project, estate, lessons, double, ...split(scenarios, PROMPT) };
}

const verdictsOf = ({ comparisons }) => comparisons.map(({ against, verdict }) => `${against} ${verdict}`);

describe('evolution, with a scripted model', { timeout: 300_000 }, () => {
  test('recovers a degraded variant on held-out scenarios, inside its cap, and changes only the variant', async () => {
    const ended = await evolving(() => 'Never pass a change: refuse every stub in it.');
    const { project, estate, branch, lessons, heldOut, training, double, usd } = ended;

    expect(verdictsOf(ended)).toEqual(['start better', 'deletion better', 'shipped same']);
    expect(project.git('diff', '--name-only', 'main', branch).split('\n')).toEqual([variant, evidence]);
    expect(`${project.git('show', `${branch}:${variant}`)}\n`).toBe(
      promptWith('Never pass a change: refuse every stub in it.'),
    );
    expect(project.git('status', '--porcelain')).toBe('');
    const told = lessons.flatMap(({ failures }) => failures).join();
    expect(CASES.filter((name) => told.includes(name)).sort()).toEqual(training.map(({ id }) => id).sort());
    expect(heldOut).toHaveLength(2);
    expect(usd).toBeCloseTo(double.exchanges.length * 0.01);
    expect(await leftThisMonth(estate, 2)).toBeCloseTo(2 - usd);
    // No better than what ships, and no real model has said even that.
    expect(await Workbench.use(estate.project.repo, async (bench) => provenVariants(await bench.tree(branch)))).toEqual(
      [],
    );
  });

  test('refuses a candidate that has only learnt the training cases, and stops at its cap', async () => {
    const learnt = ({ failures }) =>
      CASES.flatMap((name) => (failures.join().includes(name) ? `No ${name} stub.` : [])).join(' ');
    const { front, branch, comparisons, double, trouble } = await evolving(learnt, { maxUsd: 0.205 });
    expect([front[0].rate, comparisons[0].pairs.wins, branch]).toEqual([1, 0, undefined]);
    expect([double.exchanges.length, trouble]).toEqual([20, expect.stringContaining('budget')]);
  });
});

test('only scenarios that can run here are chosen, and no more than are asked for', () => {
  const scenarios = CASES.map((id) => ({
    id,
    paid: true,
    covers: ['judge'],
    programs: [id === 'door' ? 'no-such' : 'git'],
  }));
  const idsOf = (most) => Object.values(split(scenarios, PROMPT, most)).flatMap((half) => half.map(({ id }) => id));
  expect([idsOf().sort(), idsOf(2).length]).toEqual([['cart', 'shelf', 'till'], 2]);
});

test('a section is a heading or else a paragraph, never frontmatter or part of a fence', () => {
  const textsOf = (text) => sectionsOf(text).map((section) => textOf(text, section));
  expect(textsOf(SOUND)).toEqual(['## Role\n\nYou judge {{include work}}.', '## Rule\n\nRefuse every stub.']);
  const fence = 'Two:\n\n```text\n# a\n\nb\n```';
  expect(textsOf(`---\na: b\n---\nOne\nline.\n\n${fence}\n\nThree.\n`)).toEqual(['One\nline.', fence, 'Three.']);
});

test('a rewrite changes one section, and keeps what it includes', () => {
  const [role] = sectionsOf(SOUND);
  expect(rewritten(SOUND, role, '## Role\n\nWeigh {{include work}}.')).toBe(SOUND.replace('You judge', 'Weigh'));
  for (const text of ['', 'You judge.', textOf(SOUND, role), `{{include work}}${'!'.repeat(2000)}`])
    expect(rewritten(SOUND, role, text)).toBeUndefined();
});

test('the front keeps what is best in any one way', () => {
  const pool = { cheap: [0.5, 1, 3], dull: [0.5, 2, 3], dear: [1, 9, 3], best: [1, 8, 3], quick: [0.2, 9, 1] };
  const front = paretoFront(Object.entries(pool).map(([text, [rate, usd, turns]]) => ({ text, rate, usd, turns })));
  expect(front.map(({ text }) => text)).toEqual(['best', 'cheap', 'quick']);
});
