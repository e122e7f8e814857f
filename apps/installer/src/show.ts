import type { Change, Job, Target } from '@pan/adapters/install';
import type { Options } from './options.ts';

const PROMPT_FOLDER = /^((?:agents|commands|skills|workflows)\/).*/;

export function isPending({ plan }: Job): boolean {
  return plan.some(({ action }) => action !== 'keep');
}

/** Names each file in a dry run. Otherwise a folder of prompts that need no remark is one line. */
export function describePlan({ plan, target: { host, folder } }: Job, { dryRun }: Options): string {
  const lineOf = ({ action, path, note }: Change): string =>
    `  ${action.padEnd(6)}  ${dryRun || note ? path : path.replace(PROMPT_FOLDER, '$1')}${note ? `  (${note})` : ''}`;
  const counts = new Map<string, number>();
  for (const line of plan.map(lineOf)) counts.set(line, (counts.get(line) ?? 0) + 1);
  const lines = [...counts].map(([line, count]) => (line.endsWith('/') ? `${line}  (${count} of PAN's files)` : line));
  return [`PAN for ${host.title}, in ${folder}`, ...lines, ''].join('\n');
}

export function describeOutcome(jobs: Job[], options: Options): string {
  const warnings = new Set(jobs.flatMap(({ target }) => warningsFor(target, options)));
  return [outcome(jobs, options), ...[...warnings].map((warning) => `Still to do: ${warning}`)].join('\n\n');
}

export function outcomeAsJson(jobs: Job[], options: Options): string {
  const hosts = jobs.map(({ target, plan }) => ({
    host: target.host.name,
    folder: target.folder,
    changes: plan.map(({ action, path, note }) => ({ action, path, note })),
    warnings: warningsFor(target, options),
  }));
  return JSON.stringify({ ok: true, scope: options.scope, dry_run: options.dryRun, hosts }, null, 2);
}

function outcome(jobs: Job[], { scope, dryRun, uninstall }: Options): string {
  if (!jobs.some(isPending)) return uninstall ? 'PAN is not installed there.' : 'Already up to date.';
  if (dryRun) return 'This was a dry run: nothing was changed.';
  if (uninstall) return 'Uninstalled.';
  return [
    'Installed.',
    ...(scope === 'local' ? ['Commit these files to share them. Teammates run this command once.'] : []),
    ...jobs.map(
      ({ target: { host } }) =>
        `In ${host.title}, start with ${host.invocation('new-project')}, or see ${host.invocation('help')}.`,
    ),
    'In a terminal, this runs pan:',
    `  ${jobs[0]?.target.pan}`,
  ].join('\n');
}

/** What only the user can put right, and would otherwise leave PAN installed but silently not working. */
function warningsFor(target: Target, { uninstall, dryRun }: Options): string[] {
  if (uninstall || dryRun) return [];
  return [
    ...(target.needsGit ? ['PAN works in a git repository: run git init here.'] : []),
    ...target.host.obstacles(target).map(({ problem, fix }) => `${problem} ${fix}`),
  ];
}
