import { join } from 'node:path';
import type { Obstacle, Site } from '../host.ts';
import { ancestry, settingsAt } from '../host-files.ts';
import { layout, TITLE } from './layout.ts';

export function obstacles({ root, env, scope }: Site): Obstacle[] {
  const { trustedFolders } = settingsAt<{ trustedFolders: string[] }>(join(layout.userFolder(env), 'config.json'));
  const isTrusted = env.COPILOT_ALLOW_ALL === 'true' || ancestry(root).some((place) => trustedFolders?.includes(place));
  if (scope === 'global' || isTrusted) return [];
  return [
    {
      blocks: ['hooks', 'mcp'],
      problem: `${TITLE} does not trust this folder.`,
      fix: 'Run `copilot` in the project, trust the folder and have it remembered.',
    },
  ];
}
