import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { check, type Reason, type Report } from '@pan/gates';
import { Repo, Workbench } from '@pan/repo';
import { recentCommits } from './history.ts';
import { print, run } from './script.ts';

interface Verdict {
  report: Report;
  /** How long each run of tests took. The first is the suite. */
  runsMs: number[];
  totalMs: number;
}

const REASONS_SHOWN = 5;

run(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { commits: { type: 'string', default: '20' }, warnings: { type: 'boolean' } },
  });
  if (positionals.length === 0) throw new Error('Usage: check-history [--commits N] [--warnings] <repository>...');
  for (const folder of positionals) {
    const repo = await Repo.open(folder);
    const verdicts: Verdict[] = [];
    await withClone(repo, async (clone) => {
      for (const { id, parent } of recentCommits(clone, Number(values.commits))) {
        git(clone, 'checkout', '--quiet', '--force', '--detach', id);
        const verdict = await judge(clone, parent);
        const { reasons, warnings } = verdict.report;
        print(`${git(clone, 'log', '-1', '--format=%h %<(50,trunc)%s')} ${outcome(verdict)}`);
        describe('refused', reasons);
        if (values.warnings) describe('warned', warnings);
        verdicts.push(verdict);
      }
    });
    print(summary(basename(repo.root), verdicts));
  }
});

/** A clone with copies of the ignored files, which is where installed dependencies are. */
async function withClone(repo: Repo, work: (clone: string) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'pan-history-'));
  const clone = join(folder, basename(repo.root));
  try {
    git(folder, 'clone', '--quiet', '--shared', repo.root, clone);
    for (const path of await Workbench.use(repo, (bench) => bench.ignored())) {
      cpSync(join(repo.root, path), join(clone, path), { recursive: true, verbatimSymlinks: true });
      appendFileSync(join(clone, '.git', 'info', 'exclude'), `/${path}\n`);
    }
    await work(clone);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function judge(cwd: string, base: string): Promise<Verdict> {
  const runsMs: number[] = [];
  const start = performance.now();
  const report = await check({
    cwd,
    base,
    onEvent: (event) => event.type === 'run-finished' && runsMs.push(event.durationMs),
  });
  return { report, runsMs, totalMs: performance.now() - start };
}

function outcome({ report, runsMs, totalMs }: Verdict): string {
  return `${report.ok ? 'passed' : 'REFUSED'} in ${seconds(totalMs)}; runs: ${runsMs.map(seconds).join(', ')}`;
}

function describe(verdict: string, reasons: readonly Reason[]): void {
  for (const { code, file, message, detail = '' } of reasons.slice(0, REASONS_SHOWN)) {
    print(`  ${verdict} ${code} ${file ?? ''} ${message} ${detail.replace(/\s+/g, ' ').slice(0, 200)}`);
  }
  if (reasons.length > REASONS_SHOWN) print(`  and ${reasons.length - REASONS_SHOWN} more`);
}

function summary(name: string, verdicts: readonly Verdict[]): string {
  const refused = verdicts.filter(({ report }) => !report.ok);
  const warned = verdicts.filter(({ report }) => report.ok && report.warnings.length > 0);
  const median = (figure: (verdict: Verdict) => number): string =>
    seconds(verdicts.map(figure).sort((a, b) => a - b)[verdicts.length >> 1] ?? 0);
  const times = `check ${median(({ totalMs }) => totalMs)}, suite ${median(({ runsMs }) => runsMs[0] ?? 0)}`;
  return `${name}: ${verdicts.length} commits, ${refused.length} refused, ${warned.length} warned; median ${times}`;
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}

function git(cwd: string, ...args: string[]): string {
  return execFileSync('git', args, { cwd, encoding: 'utf8' }).replace(/\n$/, '');
}
