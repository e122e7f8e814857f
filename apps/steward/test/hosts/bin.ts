import { fileURLToPath } from 'node:url';
import { SETTINGS, SMALL_PAN, settingsWith } from '../small-pan.ts';

const app = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const steward = (...args) => ['node', app('steward/dist/steward.cjs'), ...args, '--json'];
export const resultOf = ({ outputs }) => JSON.parse(outputs[0].stdout);
export const seedWith = (changes) => ({
  ...SMALL_PAN,
  [SETTINGS]: settingsWith({ product: [app('cli'), app('installer')], ...changes }),
});
export const writing = (files) => [
  ...Object.entries(files).map(([path, text]) => ({ shell: `cat > ${path} <<'EOF'\n${text}EOF` })),
  { say: 'Done.' },
];

export const gatesOf = ({ run }) =>
  run.units.flatMap(({ step, ok, reasons }) => (step === 'gate' ? ok || reasons.map(({ code }) => code).join() : []));

export const scenarioThat = (condition, file) => `import { readFileSync } from 'node:fs';
import assert from 'node:assert';
export const cart = {
  id: 'cart',
  covers: ['judge'],
  steps: [({ project }) => project.write({ seen: readFileSync(new URL('../../../${file}', import.meta.url)) })],
  checks: [{ kind: 'custom', name: 'holds', test: ({ project }) => assert.ok(project.exists('seen') && ${condition}) }],
  controls: [{ id: 'unseen', steps: [] }],
};
`;
