import { dirsWith, isAside, isWithin, joinPath } from '../../paths.ts';
import type { Runner } from '../runner.ts';
import { run } from './run.ts';

export const cargo: Runner = {
  name: 'cargo',
  files: /\.rs$/,
  descends: true,
  starts: ([program, ...args]) =>
    program === 'cargo' &&
    /^t(?:est)?$/.test(args.find((arg) => !/^[-+]/.test(arg)) ?? '') &&
    !args.includes('--no-run'),

  async discover(files) {
    const dirs = dirsWith(files.paths, 'Cargo.toml').filter((dir) => !isAside(dir));
    const outermost = dirs.filter((dir) => !dirs.some((other) => other !== dir && isWithin(other, dir)));
    return Promise.all(
      outermost.map(async (dir) => {
        const definedIn = joinPath(dir, 'Cargo.toml');
        const manifest = (await files.read(definedIn)) ?? '';
        const isWhole = /^\[workspace[\].]/m.test(manifest) && !/^default-members\b/m.test(manifest);
        return { dir, command: isWhole ? 'cargo test --workspace' : 'cargo test', definedIn };
      }),
    );
  },

  driver: { program: 'cargo', run },
};
