import { check, select, session } from '@pan/harness';
import { loadPrompts } from '@pan/prompts';
import { expect } from 'vitest';

// What the scenarios that run `exec-phase` share.

export const BUILD = { spawn: 'pan-executor', prompt: 'Build plan 01 of phase 1' };
export const DONE = { say: 'Done' };

const OWN = 'Have a phase built.';

export const execPhase = (options = {}) =>
  session({ command: 'exec-phase', args: ['1', '--unattended'], env: { PAN_UNATTENDED: '1' }, ...options });

/** `steps` are the session's own, and `agentSteps` those of any agent. */
export const playing = (steps, agentSteps = []) => [
  { when: [OWN], steps },
  { when: [], steps: agentSteps },
];

export const own = ({ exchanges }) => select(exchanges, { when: OWN });
export const agents = (stage) => stage.exchanges.filter((exchange) => !own(stage).includes(exchange));
export const resultsOf = (exchanges) => exchanges.at(-1)?.results.map(({ text }) => text) ?? [];
export const containing = (...texts) => texts.map((text) => expect.stringContaining(text));

export async function doctor(stage) {
  const { stdout } = await stage.probe(['pan', 'doctor', '--host', stage.host, '--json']);
  return JSON.parse(stdout).hosts[0];
}

/** Some request held all of a prompt, as it is in the source. */
export function arrivesWhole(name) {
  const prompts = loadPrompts();
  const parts = [...prompts.agents, ...prompts.commands]
    .find((prompt) => prompt.name === name)
    .body.split(/\{\{.*?\}\}/);
  return check(`${name} arrives whole`, ({ exchanges }) =>
    exchanges.some(({ system, prompt }) => parts.every((part) => `${system}\n${prompt}`.includes(part))),
  );
}
