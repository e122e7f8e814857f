import { resolve } from 'node:path';
import { defineVerb } from '../verb.ts';

export const demo = defineVerb({
  name: 'demo',
  summary: 'Watch the real gates refuse a scripted agent. Needs no key and no network',
  flags: {
    dir: { type: 'string', value: 'DIR', summary: 'A new or empty folder for the project (default: a temporary one)' },
  },
  async run({ dir }, { cwd, signal, narrate, color }) {
    const { runDemo } = await import('../demo/run.ts');
    return runDemo(dir === undefined ? undefined : resolve(cwd, dir), { signal, narrate, color });
  },
  holds: ({ stop_reason }) => stop_reason === 'complete',
  async text(result) {
    const { closingWords } = await import('../demo/narration.ts');
    return closingWords(result);
  },
});
