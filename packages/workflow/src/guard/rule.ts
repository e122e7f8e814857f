import type { HookFiles } from '@pan/adapters/hooks';
import type { Location } from '@pan/planning/locate';
import type { Target } from './target.ts';

/** Who writes, and in which project. */
export interface Scene extends Location {
  agent: string | undefined;
  home?: string;
  hookFiles: readonly HookFiles[];
}

/** Returns why the target may not be written, and what to do instead. */
export type Rule = (target: Target, scene: Scene) => string | undefined | Promise<string | undefined>;

/** Asks git whether it ignores a file. If git cannot say, it does not. */
export function isIgnored({ root }: Scene, path: string): boolean {
  // Not through @pan/repo, which takes longer to load than git does to answer.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  return spawnSync('git', ['check-ignore', '--quiet', '--', path], { cwd: root, stdio: 'ignore' }).status === 0;
}
