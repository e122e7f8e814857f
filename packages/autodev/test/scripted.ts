import { hostNamed } from '@pan/adapters';
import { createFolder } from '@pan/fixtures';
import { openProject } from '@pan/workflow';
import { runAutodev } from '../src/index.ts';

// A small project, and a scripted host that prints what Claude Code does.

export const PHASE = '.planning/phases/01-sums';
export const ROADMAP = '- [ ] **Phase 1: Sums**\n\n### Phase 1: Sums\n**Goal:** Numbers multiply\n';
export const START = {
  'package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
  '.planning/config.json': '{ "workflow": { "mutation_gate": "off" } }\n',
  '.planning/roadmap.md': ROADMAP,
};

export const planned = (plan = '01', more = '', files = []) => ({
  [`${PHASE}/01-${plan}-plan.md`]: `---
files_modified: [${[`m${plan}.js`, `m${plan}.test.js`, ...files]}]
must_haves:
  truths:
    - { truth: It doubles, test: "m${plan}.test.js::doubles" }
${more}
---
`,
});

export const built = (plan = '01', { factor = '2', status = 'complete', imports = '' } = {}) => ({
  [`m${plan}.js`]: `${imports}export const double = (n) => n * ${factor};\n`,
  [`m${plan}.test.js`]: `import assert from 'node:assert';
import test from 'node:test';
import { double } from './m${plan}.js';
test('doubles', () => assert.equal(double(2), 4));
`,
  [`${PHASE}/01-${plan}-summary.md`]: `---\nstatus: ${status}\n---\n`,
});

export const verified = (status = 'passed') => ({ [`${PHASE}/01-verification.md`]: `---\nstatus: ${status}\n---\n` });

export const result = (more = {}) =>
  JSON.stringify({ type: 'result', subtype: 'success', is_error: false, result: 'Done.', total_cost_usd: 1, ...more });

export const HANG = 'while :; do sleep 1; done';

/**
 * Each step has a list of turns, of which the last repeats. `--plan 01-02` takes its turns from the key `02`.
 * A turn writes `files`, runs `sh` and then `prints`.
 */
export function scripted(script = {}, format = 'claude') {
  const turns = { plan: [{ files: planned() }], verify: [{ files: verified() }], ...script };
  const requests = [];
  const keyOf = ({ command, args }) => (args[1] === '--plan' ? args[2].slice(-2) : command.split('-')[0]);
  return {
    name: 'scripted',
    requests,
    readResult: hostNamed(format).readResult,
    launch(request) {
      const key = keyOf(request);
      const own = turns[key] ?? [{ files: built(key === 'exec' ? '01' : key) }];
      const {
        files,
        sh = '',
        prints = result(),
      } = own[requests.filter((one) => keyOf(one) === key).length] ?? own.at(-1);
      requests.push(request);
      const argv = ['sh', '-c', `cp -R "$0"/. .\n${sh}\ncat`, createFolder(files).root];
      return { argv, env: request.env, stdin: `${prints}\n` };
    },
  };
}

/** Time passes only by sleeping. */
export function fakeClock() {
  let time = Date.now();
  const naps = [];
  const sleepUntil = async (until) => {
    naps.push(until - time);
    time = until;
  };
  return { naps, now: () => time, sleepUntil };
}

export async function run(project, host, options = {}) {
  const env = { PATH: process.env.PATH, HOME: createFolder().root, ...options.env };
  return runAutodev(await openProject({ cwd: project.root }), { host, ...options, env });
}

const stepsOf = ({ units }) =>
  units.map(({ step, plan, ok }) => `${plan?.slice(-2) ?? step}${ok ? '' : '!'}`).join(' ');
export const endOf = (ended) => `${stepsOf(ended)} > ${ended.stop_reason}`;
