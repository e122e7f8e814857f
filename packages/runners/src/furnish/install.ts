import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { dirsWith, isAside, joinPath } from '../paths.ts';
import { runProcess } from '../process/run-process.ts';
import { cleanEnvironment } from '../run/environment.ts';
import { CARRIED_IF_NAMED, copyFiles, listFiles } from './carry.ts';
import type { Site } from './site.ts';

const INSTALL_TIMEOUT_MS = 300_000;

const INSTALLERS = {
  'pnpm-lock.yaml': 'pnpm install --frozen-lockfile --offline --ignore-scripts --ignore-pnpmfile --prod=false',
  'package-lock.json': 'npm ci --offline --ignore-scripts --no-audit --no-fund --include=dev',
  'npm-shrinkwrap.json': 'npm ci --offline --ignore-scripts --no-audit --no-fund --include=dev',
  'yarn.lock': 'yarn install --frozen-lockfile --offline --ignore-scripts --production=false',
};
const MODERN_YARN = 'YARN_ENABLE_NETWORK=0 yarn install --immutable --mode=skip-build';

/** Installs what the tree locks, from the package manager's cache alone. Returns whether that worked. */
export async function installLocked(site: Site): Promise<boolean> {
  const { root, files, packages, signal } = site;
  const locked = Object.entries(INSTALLERS).flatMap(([lockfile, command]) =>
    dirsWith(files.paths, lockfile).map((dir) => ({ dir, lockfile, command })),
  );
  const installs = locked.filter(
    ({ dir }, index) => !isAside(dir) && locked.findIndex((other) => other.dir === dir) === index,
  );
  if (installs.length === 0) {
    const hasDependencies = packages.some(({ dir, needs }) => !isAside(dir) && needs.length > 0);
    if (hasDependencies) site.missing.push('No lockfile says which packages this version used, so yours stand in.');
    return false;
  }
  for (const { dir } of packages) rmSync(join(root, dir, 'node_modules'), { recursive: true, force: true });
  const env = cleanEnvironment({ CI: 'true', COREPACK_ENABLE_NETWORK: '0' });
  for (const { dir, lockfile, command } of installs) {
    const isModernYarn = lockfile === 'yarn.lock' && files.has(joinPath(dir, '.yarnrc.yml'));
    const cache = joinPath(dir, '.yarn/cache');
    if (isModernYarn) copyFiles(site, listFiles(site.origin, cache, CARRIED_IF_NAMED, () => false) ?? []);
    const options = { cwd: join(root, dir), env, timeoutMs: INSTALL_TIMEOUT_MS, signal };
    if ((await runProcess(isModernYarn ? MODERN_YARN : command, options)).exitCode === 0) continue;
    site.missing.push(`The packages in ${joinPath(dir, lockfile)} could not be installed offline, so yours stand in.`);
    return false;
  }
  return true;
}
