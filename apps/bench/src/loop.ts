import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { print, run } from './script.ts';

const PAN = fileURLToPath(new URL('../../cli/dist/pan.cjs', import.meta.url));
const INSTALLER = fileURLToPath(new URL('../../installer/dist/pan-install.cjs', import.meta.url));

// A scripted stand-in for Claude Code, which only waits and then copies the files of its step.
const HOST = `#!/bin/sh
[ "$1" = --version ] && echo 0.0.0 && exit
step=$(sed -E 's|.*/pan:([a-z]+)-phase ([0-9]+)( --plan ([0-9-]+))?.*|\\1\\2\\4|')
sleep "$WAIT"
cp -R "$HOME/steps/$step/." .
echo '{"type":"result","is_error":false,"result":"Done.","total_cost_usd":0.01}'
`;

interface Unit {
  step: string;
  started_at: string;
  ended_at: string;
}

run(async () => {
  const { values } = parseArgs({
    options: { runs: { type: 'string', default: '3' }, wait: { type: 'string', default: '5' } },
  });
  const medianOf = (measure: () => number): number =>
    Array.from({ length: Number(values.runs) }, measure).sort((a, b) => a - b)[Number(values.runs) >> 1] ?? 0;

  const overhead = medianOf(() => {
    const { ms, units } = timedRun({ phases: 5, plans: 1, wait: '0' });
    const gates = units.filter(({ step }) => step === 'gate');
    const inGates = gates.reduce((sum, unit) => sum + Date.parse(unit.ended_at) - Date.parse(unit.started_at), 0);
    return (ms - inGates) / (units.length - gates.length);
  });
  print(`Overhead: ${Math.round(overhead)} ms a session, with start-up and the stand-in's own time, without the gate`);

  const [one = 0, four = 0] = [1, 4].map((plans) =>
    medianOf(() => timedRun({ phases: 1, plans, wait: values.wait }).ms),
  );
  print(`With hosts that wait ${values.wait} s: one plan ${one} ms, four ${four} ms, ratio ${(four / one).toFixed(2)}`);
});

/** Runs the built CLI on a project whose phases are planned. */
function timedRun({ phases, plans, wait }: { phases: number; plans: number; wait: string }): {
  ms: number;
  units: Unit[];
} {
  const home = mkdtempSync(join(tmpdir(), 'pan-bench-'));
  const options = { cwd: join(home, 'project'), env: { HOME: home, PATH: `${home}:${process.env.PATH}`, WAIT: wait } };
  try {
    for (const [file, text] of Object.entries(filesOf(phases, plans))) {
      mkdirSync(dirname(join(home, file)), { recursive: true });
      writeFileSync(join(home, file), text, { mode: file === 'claude' ? 0o755 : 0o644 });
    }
    for (const args of [
      ['init', '--quiet'],
      ['add', '--all'],
      ['commit', '--quiet', '--message=Start'],
    ])
      execFileSync('git', args, options);
    execFileSync(process.execPath, [INSTALLER, '--claude', '--local', '--yes'], options);
    const started = performance.now();
    const args = [PAN, 'autodev', 'run', '--host', 'claude', '--json'];
    const { units } = JSON.parse(execFileSync(process.execPath, args, { ...options, stdio: 'pipe' }).toString());
    return { ms: Math.round(performance.now() - started), units };
  } finally {
    rmSync(home, { recursive: true });
  }
}

function filesOf(phases: number, plans: number): Record<string, string> {
  const numbers = (count: number): number[] => Array.from({ length: count }, (_, index) => index + 1);
  const files: Record<string, string> = {
    claude: HOST,
    '.gitconfig': '[user]\nname = Bench\nemail = bench@example.com\n',
    'project/package.json': '{ "type": "module", "scripts": { "test": "node --test" } }',
    'project/.planning/roadmap.md': numbers(phases)
      .map((n) => `- [ ] **Phase ${n}: Part**\n\n### Phase ${n}: Part\n**Goal:** Numbers double\n\n`)
      .join(''),
  };
  for (const phase of numbers(phases)) {
    const folder = `.planning/phases/0${phase}-part`;
    files[`steps/verify${phase}/${folder}/0${phase}-verification.md`] = '---\nstatus: passed\n---\n';
    for (const id of numbers(plans).map((plan) => `0${phase}-0${plan}`)) {
      const step = `steps/exec${phase}${plans > 1 ? id : ''}`;
      files[`project/${folder}/${id}-plan.md`] = `---\nfiles_modified: [m${id}.js, m${id}.test.js]
must_haves:\n  truths:\n    - { truth: It doubles, test: "m${id}.test.js::doubles" }\n---\n`;
      files[`${step}/m${id}.js`] = 'export const double = (n) => n * 2;\n';
      files[`${step}/m${id}.test.js`] = `import assert from 'node:assert';\nimport test from 'node:test';
import { double } from './m${id}.js';\ntest('doubles', () => assert.equal(double(2), 4));\n`;
      files[`${step}/${folder}/${id}-summary.md`] = '---\nstatus: complete\n---\n';
    }
  }
  return files;
}
