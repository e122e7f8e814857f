import { realpath } from 'node:fs/promises';
import { joinPath } from '../paths.ts';
import { readPackages } from '../scripts/packages.ts';
import type { Furnishing, FurnishOptions } from '../types.ts';
import { provideCargoTarget } from './cargo.ts';
import { carry, isNeverCarried } from './carry.ts';
import { installLocked } from './install.ts';
import { linkNodeModules } from './node-modules.ts';
import { asOutput, isToolOutput, type Output } from './outputs.ts';
import { isVirtualenv, providePython } from './python.ts';
import { provideOutputs } from './rebuild.ts';
import { redirectLinks, redirectPathDependencies, redirectVariables } from './redirect.ts';
import type { Site } from './site.ts';

/** Gitignore patterns for what may stay in a scratch folder from one tree to the next: caches that notice a change. */
export const KEPT_BETWEEN_RUNS: readonly string[] = [
  '.turbo',
  '**/target/debug',
  '**/target/release',
  '**/target/CACHEDIR.TAG',
];

/** Gives a fresh checkout what the user's tree has beside its files, such that nothing leads back to the user's code. */
export async function furnish(options: FurnishOptions): Promise<Furnishing> {
  options.signal?.throwIfAborted();
  const [origin, root, packages] = await Promise.all([
    realpath(options.origin),
    realpath(options.root),
    readPackages(options.files),
  ]);
  const site: Site = { ...options, origin, root, packages, env: {}, missing: [], leaks: [] };

  // Yarn's Plug'n'Play files hold paths relative to the user's tree, so they have to be made again.
  const isPlugAndPlay = options.ignored.some((path) => /(?:^|\/)\.pnp\.cjs$/.test(path));
  const isInstalled = (options.dependencies === 'own' || isPlugAndPlay) && (await installLocked(site));
  if (!isInstalled) linkNodeModules(site);

  const outputs: Output[] = [];
  const isProvidedOtherwise = (path: string): boolean =>
    isNeverCarried(path) || isVirtualenv(site, path) || isToolOutput(site, path);
  for (const path of options.ignored.map((entry) => joinPath(entry)).filter((entry) => !isProvidedOtherwise(entry))) {
    const output = asOutput(site, path);
    if (output) outputs.push(output);
    else carry(site, path);
  }
  redirectVariables(site);
  redirectLinks(site);
  redirectPathDependencies(site);
  provideCargoTarget(site);
  await provideOutputs(site, outputs);
  await providePython(site);
  return { env: site.env, missing: [...new Set(site.missing)], leaks: [...new Set(site.leaks)] };
}
