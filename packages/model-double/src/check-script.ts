import { inspect } from 'node:util';
import { PanError } from '@pan/store';
import type { Script, Step } from './script.ts';

/** Each kind of step, with the type of each field that it needs. */
const KINDS: Record<string, Record<string, string>> = {
  say: { say: 'string' },
  shell: { shell: 'string' },
  write: { write: 'string', content: 'string' },
  spawn: { spawn: 'string', prompt: 'string' },
  mcp: { mcp: 'string', tool: 'string', input: 'object' },
  call: { call: 'string', input: 'object' },
  fail: { fail: 'number' },
};

/** Scripts are often plain JavaScript, where a slip would reach the host as a call that nobody wrote. */
export function checkScript(script: Script): void {
  if (!Array.isArray(script)) refuse(script, 'a script', 'Give a list of scenes.');
  for (const scene of script) {
    const isScene = Array.isArray(scene?.steps) && Array.isArray(scene.when);
    if (!isScene || !scene.when.every((text: unknown) => typeof text === 'string')) {
      refuse(scene, 'a scene', 'Give `{ when, steps }`, with a list of texts and a list of steps.');
    }
    for (const step of scene.steps) if (typeof step !== 'function') checkedStep(step);
  }
}

export function checkedStep(step: Step): Step {
  const [fields, another] = Object.entries(KINDS).flatMap(([kind, needs]) => (kind in Object(step) ? [needs] : []));
  const isWhole = fields && Object.entries(fields).every(([name, type]) => typeof Object(step)[name] === type);
  if (isWhole && !another) return step;
  const forms = Object.values(KINDS).map((needs) => `{ ${Object.keys(needs).join(', ')} }`);
  return refuse(step, 'a step', `Give one of ${forms.join(', ')}.`);
}

function refuse(value: unknown, wanted: string, fix: string): never {
  const shown = inspect(value, { depth: 1, maxArrayLength: 3, maxStringLength: 60, breakLength: Infinity });
  throw new PanError('invalid_script', `${shown} is not ${wanted}.`, { fix });
}
