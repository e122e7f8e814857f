import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PanError } from '@pan/store';
import type { Env, LaunchRequest, Layout } from './host.ts';
import { findInstallation } from './installation.ts';

interface InstalledCommand {
  layout: Layout;
  /** What stands for the arguments in it. */
  placeholder: string;
  bodyOf?(file: string): string;
}

/** The prompt for a host that does not expand commands headless. It is the installed one, with any edits of the user's. */
export function expandCommand(
  { command, args = [], notes, root, env }: LaunchRequest,
  { layout, placeholder, bodyOf = belowFrontmatter }: InstalledCommand,
): string {
  if (!command) return notes ?? '';
  const installation = findInstallation({ layout }, { root, env });
  if (!installation) {
    throw new PanError('not_installed', `PAN's commands are not in ${join(root, layout.projectFolder)}.`, {
      fix: 'Run pan-install.',
    });
  }
  const file = readFileSync(join(installation.folder, layout.commandFile(command)), 'utf8').trimStart();
  const body = bodyOf(file).replaceAll(placeholder, () => args.join(' '));
  return [body.trim(), ...(notes?.trim() ? [notes] : [])].join('\n\n');
}

/** The request's environment, naming the session's own agent and never that of the session which started it. */
export function environmentOf({ env: { PAN_AGENT: _, ...env }, agent }: LaunchRequest): Env {
  return agent ? { ...env, PAN_AGENT: agent } : env;
}

/** The flag with its value, if there is one. */
export function option(flag: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [`${flag}=${value}`];
}

function belowFrontmatter(file: string): string {
  return file.replace(/^---\r?\n.*?\n---\r?\n/s, '');
}
