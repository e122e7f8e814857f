import { chmodSync } from 'node:fs';
import { createFolder } from '@pan/fixtures';
import { startDouble } from '@pan/model-double';
import { onTestFinished } from 'vitest';
import { defineScenario, exec, file, wire } from '../src/index.ts';

// Somebody else's product: a program that sends its prompt to a model and writes down the answer.
const PROGRAM = `#!/usr/bin/env node
const fs = require('node:fs');
const system = fs.readFileSync(__dirname + '/../../prompts/agents/greeter.md', 'utf8');
const body = JSON.stringify({ model: 'm', system, stream: false, messages: [{ role: 'user', content: 'In ' + process.cwd() }] });
require('node:http').request(process.env.ANTHROPIC_BASE_URL + '/v1/messages', { method: 'POST' }, (response) => {
  process.exitCode = response.statusCode === 200 ? 0 : 1;
  response.pipe(fs.createWriteStream('answer'));
}).end(body);
`;

export const PROMPT = 'You greet.\nBe kind.\nBe brief.\n';

export function greeter(prompt = PROMPT) {
  const files = createFolder({ 'node_modules/.bin/greet': PROGRAM, 'prompts/agents/greeter.md': prompt });
  chmodSync(files.path('node_modules/.bin/greet'), 0o755);
  return defineScenario({
    id: 'greets',
    product: { fetch: async () => files.root, prompts: 'prompts' },
    script: [{ when: [], steps: [{ say: 'Hello' }] }],
    steps: [exec(['greet'])],
    checks: [file('answer', { contains: 'Hello' }), wire({ when: 'You greet', contains: 'Be kind' })],
    controls: [
      { id: 'unkind', patch: (own) => own.replace('prompts/agents/greeter.md', 'Be kind.', ''), breaks: 'wire' },
    ],
  });
}

/** A stand-in for a vendor, whose model greets only when it is told to be warm or kind. */
export async function vendor() {
  const greeting = ({ system }) => ({ say: /warm|kind/.test(system) ? 'Hello' : 'What?' });
  const double = await startDouble([{ when: [], steps: [greeting] }]);
  onTestFinished(double.close);
  return { double, paid: { to: double.url, apiKey: 'stand-in-key', maxUsd: 10, price: () => 1 } };
}
