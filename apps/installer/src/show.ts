import type { Plan } from './change.ts';
import type { Options } from './options.ts';
import type { Target } from './target.ts';
import { warningsFor } from './warnings.ts';

export function describePlan(plan: Plan, { host, folder }: Target): string {
  const lines = plan.map(({ action, path, note }) => `  ${action.padEnd(6)}  ${path}${note ? `  (${note})` : ''}`);
  return [`PAN for ${host.title}, in ${folder}`, ...lines, ''].join('\n');
}

export function describeOutcome(target: Target, options: Options, changed: boolean): string {
  const warnings = warningsFor(target, options).map((warning) => `\nWarning: ${warning}`);
  return [outcome(target, options, changed), ...warnings].join('\n');
}

function outcome({ host, scope, pan }: Target, { dryRun, uninstall }: Options, changed: boolean): string {
  if (!changed) return uninstall ? 'PAN is not installed there.' : 'Already up to date.';
  if (dryRun) return 'This was a dry run: nothing was changed.';
  if (uninstall) return 'Uninstalled.';
  return [
    'Installed.',
    ...(scope === 'local' ? [`Commit ${host.layout.projectFolder} to share it. Teammates run this command once.`] : []),
    `In ${host.title}, start with ${host.invocation('plan-phase')}. In a terminal, this runs pan:`,
    `  ${pan}`,
  ].join('\n');
}

export function planAsJson(plan: Plan, target: Target, options: Options): string {
  const { host, scope, folder } = target;
  const changes = plan.map(({ action, path, note }) => ({ action, path, note }));
  const warnings = warningsFor(target, options);
  return JSON.stringify(
    { ok: true, host: host.name, scope, folder, dry_run: options.dryRun, changes, warnings },
    null,
    2,
  );
}
