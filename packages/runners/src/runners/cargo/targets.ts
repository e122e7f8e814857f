import { objectIn } from '@pan/store';
import type { Arguments } from '../../scripts/arguments.ts';
import type { Job } from '../runner.ts';
import { type Module, modulesOf } from './modules.ts';

/** Something that `cargo test` builds and runs on its own. */
export interface Target {
  packageName: string;
  /** The flags that select it in its package. */
  flags: string[];
  modules: Module[];
}

interface Metadata {
  workspace_root: string;
  workspace_default_members?: string[];
  packages: {
    id: string;
    name: string;
    targets: {
      name: string;
      kind: string[];
      src_path: string;
      test: boolean;
      doctest: boolean;
      'required-features'?: string[];
    }[];
  }[];
}

export const SELECTS_PACKAGES = ['-p', '--package', '--exclude', '--workspace', '--all'];
export const SELECTS_TARGETS = [
  '--lib',
  '--bin',
  '--bins',
  '--test',
  '--tests',
  '--example',
  '--examples',
  '--bench',
  '--benches',
  '--all-targets',
  '--doc',
];

/** The targets that these arguments select, and the folder from which cargo names files. */
export async function listTargets(
  job: Job,
  cargo: string[],
  args: Arguments,
): Promise<{ home: string; targets: Target[] } | undefined> {
  let metadata: Metadata | undefined;
  const manifest = args.values(['--manifest-path']).map((path) => `--manifest-path=${path}`);
  await job.exec([...cargo, 'metadata', '--no-deps', '--format-version=1', ...manifest], (line) => {
    if (!line.startsWith('{')) return line;
    metadata = objectIn<Metadata>(line);
    return undefined;
  });
  if (!metadata) return undefined;

  const { packages, workspace_default_members: defaults, workspace_root: home } = metadata;
  const named = args.values(['-p', '--package']);
  const selected = packages.filter(({ id, name }) => {
    if (args.has(['--workspace', '--all'])) return !args.values(['--exclude']).includes(name);
    return named.length > 0 ? named.includes(name) : (defaults?.includes(id) ?? true);
  });
  const isDefault = !args.has(SELECTS_TARGETS);
  const targets = selected.flatMap(({ name: packageName, targets: all }) =>
    all.flatMap(({ name, kind: [kind = ''], src_path, test, doctest }) => {
      const isLibrary = !/^(?:bin|test|example|bench)$/.test(kind);
      const flags = [isLibrary ? '--lib' : `--${kind}=${name}`];
      const isNamed = isLibrary
        ? args.has(flags)
        : args.values([`--${kind}`]).includes(name) || args.has([`--${kind}s`]);
      const runs =
        kind !== 'custom-build' && (isNamed || (test && (isDefault || args.has(['--tests', '--all-targets']))));
      const selections = [
        ...(runs ? [flags] : []),
        ...(doctest && (isDefault || args.has(['--doc'])) ? [['--doc']] : []),
      ];
      const modules = selections.length > 0 ? modulesOf(src_path) : [];
      return selections.map((selection) => ({ packageName, flags: selection, modules }));
    }),
  );
  return { home, targets };
}
