import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expandCommand, option } from '../headless.ts';
import type { Launch, LaunchRequest } from '../host.ts';
import { ancestry, textAt } from '../host-files.ts';
import { SKILL_ARGUMENTS } from '../rendering.ts';
import { layout } from './layout.ts';

export function launch(request: LaunchRequest): Launch {
  const { root, model, effort, env } = request;
  return {
    argv: [
      'codex',
      'exec',
      '--json',
      '--sandbox=workspace-write',
      ...gitFolders(root).map((folder) => `--add-dir=${folder}`),
      ...option('--model', model),
      ...option('--config', effort && `model_reasoning_effort=${effort}`),
      '-',
    ],
    env,
    // The host adds the text of each skill that a prompt mentions, and a command names the one that comes next.
    stdin: expandCommand(request, { layout, placeholder: SKILL_ARGUMENTS }).replaceAll('$pan-', 'pan-'),
  };
}

/** The sandbox keeps these read-only unless they are named, and agents have to commit. */
function gitFolders(root: string): string[] {
  for (const folder of ancestry(root)) {
    const git = join(folder, '.git');
    const entry = statSync(git, { throwIfNoEntry: false });
    if (entry?.isDirectory()) return [git];
    if (entry) {
      const own = resolve(folder, textAt(git).replace(/^gitdir: /, ''));
      return [own, resolve(own, textAt(join(own, 'commondir')))];
    }
  }
  return [];
}
