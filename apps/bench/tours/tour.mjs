import assert from 'node:assert/strict';
import { defineScenario, delivers, readRules, user } from '@pan/harness';
import { launcher, PROMPTS, pan, RULES, writing } from '../product.mjs';

// A tour types one command after another into a real host. At each stop a scripted model makes the calls that the
// prompt describes. That shows that the prompts arrive and that their verbs work together, and nothing about a model.

const { rules } = readRules(RULES);
const rulesOf = (names) => rules.filter(({ prompts }) => prompts.some((name) => names.includes(name)));
const openingOf = (name) =>
  rules
    .filter(({ file }) => file.endsWith(`/${name}.md`))
    .sort((a, b) => a.line - b.line)
    .find(({ sentences }) => sentences[0].startsWith('You '))
    .sentences[0].slice(0, 24);

/** A command as the user types it, and the model's moves: shell lines, the moves below, or the double's own steps. */
export const stop = (typed, ...moves) => ({ typed, moves });

export const agent = (name, task, ...moves) => ({ agent: name, task, moves });

/** Asks for a template, and writes it where it says with each blank filled. */
export const form = (words, answers = {}, edit = (text) => text) => [
  { shell: `pan template ${words} --json` },
  ({ results }) => {
    const { file, text } = JSON.parse(results.at(-1).text);
    return writing({ [file]: edit(text.replace(/\[\[([^[\]]+)\]\]/g, (_, blank) => answers[blank] ?? 'None')) });
  },
];

/** A question that ends the model's turn, and the user's reply. */
export const asking = (question, reply) => ({ say: question, reply });

const within = (moves) => moves.flat().flatMap((move) => [move, ...within(move.moves ?? [])]);
const namesIn = ({ typed, moves }) => [typed.split(' ')[0], ...within(moves).flatMap((move) => move.agent ?? [])];

/** Lines that follow one another go into one call, which saves the host's start-up for each. */
function stepsOf(moves, stage) {
  const joined = [];
  for (const move of moves.flat()) {
    if (typeof move === 'string' && typeof joined.at(-1) === 'string') joined.push(`${joined.pop()} && ${move}`);
    else joined.push(move);
  }
  const spelled = (step) =>
    step.shell ? { shell: step.shell.replace(/(?<=^|[(&|!] ?)pan /g, () => `${launcher(stage)} `) } : step;
  const stepOf = (move) => {
    if (typeof move === 'function') return (told) => stepOf(move(told));
    if (move.agent) return { spawn: move.agent, prompt: move.task };
    return move.say ? { say: move.say } : spelled(typeof move === 'string' ? { shell: move } : move);
  };
  return [...joined.map(stepOf), { say: 'That is done.' }];
}

function visit(place) {
  const { typed, moves } = place;
  const [command, ...args] = typed.split(' ');
  return async (stage) => {
    const agents = within(moves).filter((move) => move.agent);
    stage.play([
      ...agents.map((one) => ({ when: [openingOf(one.agent), one.task], steps: stepsOf(one.moves, stage) })),
      { when: [], steps: stepsOf(moves, stage) },
    ]);
    const before = stage.exchanges.length;
    await stage.session({ command, args });
    await user(moves.flatMap(({ say, reply }) => (reply ? { when: say, say: reply } : [])))(stage);

    const exchanges = stage.exchanges.slice(before);
    const errors = new Set(
      exchanges.flatMap(({ results }) => results.flatMap(({ isError, text }) => (isError ? text : []))),
    );
    assert.ok(errors.size === 0, `A call of ${typed} failed: ${[...errors].join('\n')}`);
    assert.ok(
      exchanges.every(({ status }) => status === 200),
      `The guard sent ${typed} or one of its agents back.`,
    );
    assert.equal(stage.last.result.text, 'That is done.');
    delivers(rulesOf(namesIn(place))).test({ exchanges });
  };
}

/** It claims its commands and agents, and those of their rules that a behaviour names. A step may stand among the stops. */
export function defineTour({ stops, ...scenario }) {
  const names = [...new Set(stops.flatMap((place) => (place.typed ? namesIn(place) : [])))];
  return defineScenario({
    ...scenario,
    hosts: ['claude'],
    product: pan(),
    covers: [...names, ...rulesOf(names).flatMap(({ id, isNamed }) => (isNamed ? id : []))],
    script: [],
    steps: stops.map((place) => (place.typed ? visit(place) : place)),
    controls: [
      {
        id: 'word-lost',
        patch: (product) => product.replace(`${PROMPTS}/commands/${names[0]}.md`, /(?<=\n---\n\n)\w+/, ''),
        steps: [visit(stop(names[0]))],
        breaks: 'step 1',
      },
    ],
  });
}
