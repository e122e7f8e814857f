import { dirsWith, isAside, isWithin, joinPath } from '../../paths.ts';
import type { Runner } from '../runner.ts';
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
    return crates
      .filter((crate) => workspaces.includes(crate) || !workspaces.some(({ dir }) => isWithin(dir, crate.dir)))
      .map((crate) => {
        const isWhole = workspaces.includes(crate) && !/^default-members\b/m.test(crate.manifest);
        const command = isWhole ? 'cargo test --workspace' : 'cargo test';
        return { dir: crate.dir, command, definedIn: joinPath(crate.dir, 'Cargo.toml') };
      });
  },

  driver: { program: 'cargo', run },
};
