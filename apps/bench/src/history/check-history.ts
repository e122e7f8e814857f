import { appendFileSync, cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { check, type Reason, type Report } from '@pan/gates';
import { Folder } from '@pan/harness';
import { Repo, Workbench } from '@pan/repo';
import { typical } from '../measure/samples.ts';
import { withScratch } from '../measure/scratch.ts';
import type { Options } from '../options.ts';
import { print } from '../script.ts';
import { recentCommits } from './commits.ts';

interface Verdict {
  report: Report;
  /** How long each run of tests took. The first is the suite. */
  runsMs: number[];
  totalMs: number;
}

const REASONS_SHOWN = 5;

/** Runs the whole check, tests included, on each recent commit against its parent. */
export async function checkHistory({ paths, commits = 20, warnings: isVerbose }: Options): Promise<void> {
  for (const folder of paths) {
    const repo = await Repo.open(folder);
    const verdicts: Verdict[] = [];
    await withClone(repo, async (clone) => {
      for (const { id, parent } of recentCommits(clone.root, commits)) {
        clone.git('checkout', '--quiet', '--force', '--detach', id);
        const verdict = await judge(clone.root, parent);
        const { reasons, warnings } = verdict.report;
        print(`${clone.git('log', '-1', '--format=%h %<(50,trunc)%s')} ${outcome(verdict)}`);
        describe('refused', reasons);
        if (isVerbose) describe('warned', warnings);
        verdicts.push(verdict);
      }
    });
    print(summary(basename(repo.root), verdicts));
  }
}

/** A clone with copies of the ignored files, which is where installed dependencies are. */
function withClone(repo: Repo, work: (clone: Folder) => Promise<void>): Promise<void> {
  return withScratch(async (folder) => {
    const clone = new Folder(join(folder, basename(repo.root)));
    new Folder(folder).git('clone', '--quiet', '--shared', repo.root, clone.root);
    for (const path of await Workbench.use(repo, (bench) => bench.ignored())) {
      cpSync(join(repo.root, path), clone.path(path), { recursive: true, verbatimSymlinks: true });
      appendFileSync(clone.path('.git/info/exclude'), `/${path}\n`);
    }
    await work(clone);
  });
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
  const usual = (figure: (verdict: Verdict) => number): string => seconds(typical(verdicts.map(figure)));
  const times = `check ${usual(({ totalMs }) => totalMs)}, suite ${usual(({ runsMs }) => runsMs[0] ?? 0)}`;
  return `${name}: ${verdicts.length} commits, ${refused.length} refused, ${warned.length} warned; typically ${times}`;
}

function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(1)} s`;
}
