import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { HookFiles } from '@pan/adapters/hooks';
import { pathWithin, realPathOf } from '@pan/store';
import type { Rule } from '../rule.ts';
import { only, reaches, type Target, textAfter, textBefore } from '../target.ts';

const ASK = 'If a hook is in your way, stop and tell the user what it refused.';
const OWNED = `This file is part of PAN's installation, and \`pan-install\` writes it. ${ASK}`;
const SHARED =
  "This file holds PAN's hooks. To change another setting, use your editing tool, keep the file strict JSON " +
  `and leave the pan-hook entries as they are. ${ASK}`;
const SWITCHED = `This would switch off PAN's hooks, which only a person may do. ${ASK}`;
const SWEPT =
  "This would take away PAN's runtime, which git ignores, and the hooks with it. " +
  'Name the folders to clean, as in `git clean -fdx dist`.';

const SWITCH_OFF =
  /disableAllHooks"?\s*:\s*true|hooks"?\s*=\s*false|"hooksConfig"\s*:\s*\{[^}]{0,2000}(?:false|"disabled")/;

export const hookSettings: Rule = (target, { root, home, hookFiles }) => {
  if (only('restore', target)) return sweepsRuntime(target, root, hookFiles) ? SWEPT : undefined;
  for (const files of hookFiles) {
    for (const folder of files.folders) {
      if (!target.path.includes(basename(folder)) && !only('remove', target)) continue;
      const bases = home ? [root, realPathOf(home)] : [root];
      const denial = bases.map((base) => denialIn(join(base, folder), files, target)).find(Boolean);
      if (denial) return denial;
    }
  }
  return undefined;
};

function sweepsRuntime({ path, changes }: Target, root: string, hookFiles: readonly HookFiles[]): boolean {
  const runtimes = hookFiles.flatMap(({ folders }) => folders.map((folder) => join(root, folder, 'pan/node_modules')));
  const isSwept = (runtime: string, sparing: string[]): boolean =>
    pathWithin(path, runtime) !== undefined &&
    existsSync(runtime) &&
    !sparing.some((pattern) => `/${pathWithin(root, runtime)}/`.includes(join('/', pattern, '/')));
  return changes.some(({ sparing }) => sparing && runtimes.some((runtime) => isSwept(runtime, sparing)));
}

function denialIn(folder: string, { owned, shared, switches }: HookFiles, target: Target): string | undefined {
  const isReached = (file: string): boolean => reaches(target, join(folder, file));
  if (owned.some((file) => isReached(file) || pathWithin(join(folder, file), target.path) !== undefined)) return OWNED;
  if (![...shared, ...switches].some(isReached)) return undefined;
  const [before, after] = [textBefore(target), textAfter(target)];
  const written = after ?? target.changes.map(({ text }) => text).join('\n');
  if (SWITCH_OFF.test(written) && !SWITCH_OFF.test(before)) return SWITCHED;
  return !shared.some(isReached) || keepsHooks(before, after) ? undefined : SHARED;
}

function keepsHooks(before: string, after: string | undefined): boolean {
  const [had, has] = [hooksIn(before || '{}'), hooksIn(after ?? '')];
  if (had) return has !== undefined && had.every((hook) => has.includes(hook));
  // Settings that are not strict JSON, because they have comments or need mending, are compared by their lines.
  return (
    after !== undefined && before.split('\n').every((line) => !line.includes('pan-hook') || after.includes(line.trim()))
  );
}

/** Each of PAN's hooks, with the event and the tools that it runs for. Undefined if the text is not such settings. */
function hooksIn(text: string): string[] | undefined {
  try {
    const events: Record<string, { matcher?: string; hooks?: unknown[] }[]> = JSON.parse(text.trim()).hooks ?? {};
    return Object.entries(events)
      .flatMap(([event, groups]) =>
        [groups]
          .flat()
          .flatMap(({ matcher, hooks = [] }) => hooks.map((hook) => JSON.stringify([event, matcher, hook]))),
      )
      .filter((hook) => hook.includes('pan-hook'));
  } catch {
    return undefined;
  }
}
