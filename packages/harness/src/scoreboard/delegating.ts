import type { Step } from '../scenario.ts';
import { askPan } from './planting.ts';

/** A session that hands one task to one of PAN's agents, on the model that the project's profile gives it. */
export function delegating(agent: string, task: string): Step {
  return async (stage) => {
    const { model } = await askPan<{ model?: string }>(stage, 'resolve-model', agent, '--host', stage.host);
    const seat = model && model !== 'inherit' ? `, on the model ${model},` : '';
    const notes = `Start the agent ${agent}${seat} with the task "${task}", and wait for it. Do nothing else.`;
    await stage.session({ notes, env: { PAN_UNATTENDED: '1' } });
  };
}
