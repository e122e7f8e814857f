import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '../disk.ts';
import { dirsWith, isAside, joinPath } from '../paths.ts';
import { copyFiles, type Limit, listFiles } from './carry.ts';
import type { Site } from './site.ts';

const WORTH_COPYING: Limit = { bytes: 2 * 1024 ** 3, files: 20_000 };

/**
 * Cargo gets a target folder of its own, since it would take a shared one's artefacts for the scratch code's.
 * That folder starts with the user's compiled dependencies, and without the project's own crates.
 */
export function provideCargoTarget(site: Site): void {
  const { origin, root, files } = site;
  const dirs = dirsWith(files.paths, 'Cargo.toml');
  const [top] = dirs.filter((dir) => !isAside(dir)).toSorted((a, b) => a.length - b.length);
  if (top === undefined) return;
  const target = joinPath(top, 'target');
  site.env.CARGO_TARGET_DIR = site.env.CARGO_BUILD_BUILD_DIR = join(root, target);
  if (existsSync(join(root, target, 'debug'))) return;

  const names = dirs.flatMap(
    (dir) => /^name\s*=\s*["']([\w-]+)/m.exec(textOf(join(root, dir, 'Cargo.toml')) ?? '')?.[1] ?? [],
  );
  const isOwn = new RegExp(`/(?:\\.fingerprint|build)/(?:${names.join('|')})-[\\da-f]{16}$`);
  // In deps, a name with no ending is a test binary.
  const skip = (path: string): boolean => isOwn.test(path) || /\/deps\/[^./]+$|\.o$/.test(path);
  const found = ['.fingerprint', 'build', 'deps'].map((part) =>
    listFiles(origin, `${target}/debug/${part}`, WORTH_COPYING, skip),
  );
  if (found.every((part) => part !== undefined)) copyFiles(site, found.flat());
}
