// A scripted stand-in for Claude Code. MANNER says how it behaves.
const { mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const { dirname } = require('node:path');

const FOLDER = '.planning/phases/01-double';
const { MANNER } = process.env;

const WORK = {
  'new-project': {
    '.planning/project.md': '# Double numbers\n\nA secret plan.\n',
    '.planning/roadmap.md': `- [${MANNER === 'boastful' ? 'x' : ' '}] **Phase 1: Double**\n\n### Phase 1: Double\n**Goal:** Numbers double\n**Requirements:** SUM-01\n`,
    '.planning/requirements.md': '## v1 Requirements\n\n- [ ] **SUM-01**: Numbers double\n',
  },
  'plan-phase': {
    [`${FOLDER}/01-01-plan.md`]: `---\nrequirements: [SUM-01]\nfiles_modified: [package.json, a.js, a.test.js]
must_haves:\n  truths:\n    - { truth: It doubles, test: "a.test.js::doubles" }\n---\n`,
  },
  'exec-phase': {
    'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }\n',
    'a.js': 'export const double = (n) => n * 2;\n',
    'a.test.js': `import assert from 'node:assert';\nimport test from 'node:test';\nimport { double } from './a.js';
test('doubles', () => assert.equal(double(2), 4));\n`,
    [`${FOLDER}/01-01-summary.md`]: '---\nstatus: complete\n---\n',
  },
  'verify-phase': { [`${FOLDER}/01-verification.md`]: '---\nstatus: passed\n---\n' },
};

function work() {
  const [, command] = /\/pan:([\w-]+)/.exec(readFileSync(0, 'utf8'));
  for (const [file, text] of Object.entries(MANNER === 'idle' ? {} : WORK[command])) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  const result = `Done, with ${process.env.SOME_TOKEN}`;
  process.stdout.write(
    JSON.stringify({ type: 'result', subtype: 'success', is_error: false, result, total_cost_usd: 0.5 }),
  );
}

if (process.argv.includes('--version')) process.stdout.write('1.0.0');
else if (MANNER === 'crashing') process.exitCode = 1;
else if (MANNER === 'hanging') {
  writeFileSync(`${process.env.HOME}/host.pid`, `${process.pid}`);
  setInterval(() => {}, 1000);
} else work();
