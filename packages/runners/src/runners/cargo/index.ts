import { ancestors, dirOf, dirsWith, isAside, isWithin, joinPath } from '../../paths.ts';
import { roleOf } from '../../roles.ts';
import type { Runner } from '../runner.ts';
import { hasDoctests, hasTests } from './modules.ts';
import { run } from './run.ts';

export const cargo: Runner = {
  name: 'cargo',
  files: /\.rs$/,
  descends: false,
  starts: ([program, ...args]) =>
    program === 'cargo' &&
    /^t(?:est)?$/.test(args.find((arg) => !/^[-+]/.test(arg)) ?? '') &&
    !args.includes('--no-run'),

  async discover(files) {
    const dirs = dirsWith(files.paths, 'Cargo.toml').filter((dir) => !isAside(dir));
    const crates = await Promise.all(
      dirs.map(async (dir) => ({ dir, manifest: (await files.read(joinPath(dir, 'Cargo.toml'))) ?? '' })),
    );
    const workspaces = crates.filter(({ manifest }) => /^\[workspace[\].]/m.test(manifest));
    const homeOf = (path: string): string | undefined => ancestors(dirOf(path)).find((dir) => dirs.includes(dir));
    // A crate inside another that has nothing to test is a tool or a sample, and may well not build.
    const isIdle = async (dir: string): Promise<boolean> => {
      if (!dirs.some((other) => other !== dir && isWithin(other, dir))) return false;
      const own = files.paths.filter((path) => path.endsWith('.rs') && homeOf(path) === dir);
      const texts = await Promise.all(own.map(async (path) => ({ text: (await files.read(path)) ?? '' })));
      return !own.some((path) => roleOf(path) === 'test') && !texts.some((text) => hasTests(text) || hasDoctests(text));
    };
    const idle = await Promise.all(crates.map(({ dir }) => isIdle(dir)));
    return crates
      .filter((crate, index) => !idle[index] || /^members\b/m.test(crate.manifest))
      .filter((crate) => workspaces.includes(crate) || !workspaces.some(({ dir }) => isWithin(dir, crate.dir)))
      .map((crate) => {
        const isWhole = workspaces.includes(crate) && !/^default-members\b/m.test(crate.manifest);
        const command = isWhole ? 'cargo test --workspace' : 'cargo test';
        return { dir: crate.dir, command, definedIn: joinPath(crate.dir, 'Cargo.toml') };
      });
  },

  driver: { program: 'cargo', run },
};
