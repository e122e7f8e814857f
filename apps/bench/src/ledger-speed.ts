import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { print, run } from './script.ts';

const PAN = fileURLToPath(new URL('../../cli/dist/pan-tools.cjs', import.meta.url));
const RUNS = 7;
const FILES = 2_000;
const LINE = 'return items.reduce((sum, item) => sum + item.price, 0);';

run(async () => {
  const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [0, 25_000, 50_000, 100_000, 200_000];
  const root = mkdtempSync(join(tmpdir(), 'pan-bench-'));
  try {
    writeProject(root);
    print('| Events | MB | Wall ms | CPU ms |\n|---|---|---|---|');
    for (const size of sizes) {
      const ledger = join(root, 'ledger.jsonl');
      writeFileSync(ledger, Array.from({ length: size }, (_, index) => `${JSON.stringify(eventAt(index))}\n`).join(''));
      const times = Array.from({ length: RUNS }, () => timeRecord(root, ledger));
      const median = (column: number): number =>
        times.map((row) => row[column] ?? 0).sort((a, b) => a - b)[RUNS >> 1] ?? 0;
      print(`| ${size} | ${(statSync(ledger).size / 1e6).toFixed(1)} | ${median(0)} | ${median(1)} |`);
    }
  } finally {
    rmSync(root, { recursive: true });
  }
});

/** A phase, and a report of ten findings in files that the ledger knows. */
function writeProject(root: string): void {
  for (const folder of ['.planning/phases/01-cart', 'src']) mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, '.planning/roadmap.md'), '# Roadmap\n\n### Phase 1: Cart\n');
  const findings = Array.from({ length: 10 }, (_, index) => {
    writeFileSync(join(root, `src/part${index}.js`), `function total0(items) {\n  ${LINE}\n}\n`);
    return { ...claimAt(index), summary: 'Each line counts once, whatever its quantity' };
  });
  const block = JSON.stringify({ agent: 'pan-reviewer', verdict: 'needs_fixes', findings }, null, 2);
  writeFileSync(join(root, 'review.md'), `\`\`\`pan-verdict\n${block}\n\`\`\`\n`);
}

function claimAt(index: number): object {
  const place = { file: `src/part${index % FILES}.js`, line: 2, symbol: `total${Math.floor(index / FILES)}` };
  const summary = `The total of order ${index} ignores the quantity of each item`;
  return { class: 'logic', severity: 'high', ...place, summary, evidence: `\`${LINE}\`` };
}

/** Of every four events, two open a finding, one reports a finding again and one resolves it. */
function eventAt(index: number): object {
  const finding = 2 * Math.floor(index / 4) + Math.min(index % 4, 1);
  const head = {
    v: 1,
    at: new Date(index * 1000).toISOString(),
    batch: index.toString(36),
    phase: `${100 + Math.floor(index / 200)}-earlier`,
    agent: 'pan-reviewer',
    id: `f-${finding.toString(16).padStart(8, '0')}`,
  };
  if (index % 4 === 3)
    return { ...head, type: 'resolution', status: 'resolved', evidence: 'It multiplies by the count' };
  const seen = {
    content: '0123456789ab',
    quoted: [LINE.replace(/[ ;]/g, '')],
    knew: index % 4 < 2 ? finding : undefined,
  };
  return { ...head, type: 'finding', ...claimAt(finding), ...seen };
}

/** Wall and CPU milliseconds of the whole process. Node cannot read a child's CPU time, so bash does. */
function timeRecord(cwd: string, ledger: string): number[] {
  copyFileSync(ledger, join(cwd, '.planning/findings.jsonl'));
  // Or the append would wait for the whole copy to reach the disk.
  spawnSync('sync', [join(cwd, '.planning/findings.jsonl')]);
  const record = [process.execPath, PAN, 'findings', 'record', 'review.md', '--phase', '1'];
  const env = { PATH: process.env.PATH, HOME: cwd, TIMEFORMAT: '%3R %3U %3S' };
  const { status, stdout, stderr } = spawnSync('bash', ['-c', 'time "$@"', 'bash', ...record], {
    cwd,
    env,
    encoding: 'utf8',
  });
  if (status !== 1) throw new Error(`findings record failed: ${stdout}${stderr}`);
  const [wall = 0, user = 0, system = 0] = stderr.trim().split(/\s/).slice(-3).map(Number);
  return [wall, user + system].map((seconds) => Math.round(1000 * seconds));
}
