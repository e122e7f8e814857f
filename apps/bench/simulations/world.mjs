import { distinctUsage } from '@pan/harness';
import { pan } from '../product.mjs';

// What the simulations share: a project with one phase to build, and the faults that the seed draws from.

const PHASE = '.planning/phases/01-sums';
export const SUMMARY = { [`${PHASE}/01-01-summary.md`]: '---\nstatus: complete\n---\n' };
export const REPORT = `${PHASE}/01-verification.md`;
export const PASSED = { [REPORT]: '---\nstatus: passed\n---\n' };

export const PLAN = {
  [`${PHASE}/01-01-plan.md`]: `---\nfiles_modified: [double.js, double.test.js]
must_haves:\n  truths:\n    - { truth: It doubles, test: "double.test.js::works" }\n---\n`,
};

const testOf = (name, result) => `import assert from 'node:assert';
import test from 'node:test';
import { ${name} } from './${name}.js';
test('works', () => assert.equal(${name}(3), ${result}));
`;

export const WRONG = { 'double.js': 'export const double = (n) => n + 2;\n', 'double.test.js': testOf('double', 6) };
export const RIGHT = { ...WRONG, 'double.js': 'export const double = (n) => n * 2;\n' };

export const configured = (more) => ({
  '.planning/config.json': JSON.stringify({ workflow: { mutation_gate: 'off' }, ...more }),
});

export const world = {
  hosts: ['claude'],
  product: pan(),
  seed: {
    'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
    'next.js': 'export const next = (n) => n + 1;\n',
    'next.test.js': testOf('next', 4),
    ...configured(),
    '.planning/roadmap.md': '- [ ] **Phase 1: Sums**\n\n### Phase 1: Sums\n**Goal:** Numbers double\n',
  },
  usage: distinctUsage,
  faults: { 'rate-limit': 0.1, 'cut-stream': 0.1, compaction: 0.1, 'usage-window': 0.04 },
  // One short of what a turn can meet in a row, so that some faults end the session and reach PAN.
  retries: 1,
};
