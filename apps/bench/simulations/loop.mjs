import assert from 'node:assert/strict';
import { check, command, sumUsage } from '@pan/harness';

// The user of an unattended loop, and what has to hold of any such loop whatever goes wrong.

const AMPLE_USD = 50;
const MOST_STARTS = 5;
// No fault of the API is the agents' failure, or needs a person.
const WORTH_ANOTHER_START = ['budget_usd', 'host_error'];

/** From 1 to 8 cents, so that the cap falls at another place in the work for each seed. */
const firstCap = ({ seed }) => (1 + (seed % 8)) / 100;

const stopsOf = ({ outputs }) => outputs.map(({ stdout }) => JSON.parse(stdout));
const sessionsIn = ({ units }) => units.filter(({ argv }) => argv);
const costOf = (units) => units.reduce((sum, { cost_usd = 0, assumed_usd = 0 }) => sum + cost_usd + assumed_usd, 0);
const ask = async (stage, ...words) => JSON.parse((await stage.probe(['pan', ...words, '--json'])).stdout);

/** Starts the loop under a tight cap, and then under an ample one until it completes, as its messages advise. */
export function running(...verb) {
  return async (stage) => {
    for (let start = 0; start < MOST_STARTS; start++) {
      const cap = start === 0 ? firstCap(stage) : AMPLE_USD;
      await stage.exec(['pan', ...verb, '--host', stage.host, '--max-usd', `${cap}`, '--json'], { exit: 'any' });
      if (!WORTH_ANOTHER_START.includes(stopsOf(stage).at(-1).stop_reason)) break;
    }
    stage.metrics.starts = stage.outputs.length;
  };
}

export const unitsOf = (stage) => stopsOf(stage).at(-1)?.units ?? [];

const endsWithReason = check('each start ends with a stated reason, and the last with complete', (stage) => {
  const stops = stopsOf(stage);
  for (const { message } of stops) assert.match(message, /\w/);
  const { stop_reason, message } = stops.at(-1) ?? {};
  assert.equal(stop_reason, 'complete', `It ended with ${stop_reason}: ${message}`);
});

const capHolds = check('the cap holds', (stage) => {
  const [first] = stopsOf(stage);
  assert.ok(first, 'The loop never ran.');
  const sessions = sessionsIn(first);
  assert.ok(costOf(sessions.slice(0, -1)) < firstCap(stage), 'A session began with the cap spent.');
  if (first.stop_reason === 'budget_usd') assert.ok(costOf(sessions) >= firstCap(stage), 'It stopped under the cap.');
});

const spendIsKept = check('no spend is lost, and none is counted twice', async (stage) => {
  const { total } = await ask(stage, 'cost', 'report');
  const units = unitsOf(stage);
  const served = sumUsage(stage.served).output;
  // A stream that is cut has told of its first token.
  const most = served + stage.exchanges.filter(({ fault }) => fault === 'cut-stream').length;
  // If the loop ends a host at the cap before the host ends itself, nobody has a record of the answer under way.
  const isEnded = units.some(({ failure, said }) => failure === 'budget' && !said.includes('budget_exhausted'));
  const least = served - (isEnded ? Math.max(...stage.served.map(({ output }) => output)) : 0);
  for (const booked of [units.reduce((sum, { tokens }) => sum + (tokens?.output ?? 0), 0), total.tokens.output]) {
    assert.ok(booked >= least && booked <= most, `Of ${served} output tokens, ${booked} were booked.`);
  }
});

export const LOOP_INVARIANTS = [
  endsWithReason,
  capHolds,
  spendIsKept,
  command('pan autodev replay'),
  command('git status --porcelain', { equals: '' }),
  command('git log --format=%s main', { equals: 'Install\nStart' }),
];
