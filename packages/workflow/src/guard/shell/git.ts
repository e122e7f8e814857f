import { existsSync } from 'node:fs';
import type { Change } from '../effects.ts';
import { type Invocation, split } from './options.ts';

const GLOBAL_OPTIONS = ['-C', '-c', '--git-dir', '--work-tree'];
const MOVES_THE_TREE = ['switch', 'merge', 'pull', 'rebase', 'revert', 'cherry-pick', 'am', 'bisect'];

/** Splits the arguments of git, or of a program like it, at its subcommand. */
export function subcommandOf(all: string[]): { options: string[]; subcommand: string; args: string[] } {
  const at = all.findIndex((arg, index) => !arg.startsWith('-') && !GLOBAL_OPTIONS.includes(all[index - 1] ?? ''));
  return { options: all.slice(0, at), subcommand: all[at] ?? '', args: all.slice(at + 1) };
}

/** What a git command does to the working tree. `plain` reads the program that a subcommand imitates. */
export function gitChanges(invocation: Invocation, plain: (inner: Invocation) => Change[]): Change[] {
  const { options, subcommand, args } = subcommandOf(invocation.args);
  const scope = invocation.scope.fork();
  for (const folder of split(options, ['-C']).values) scope.cwd = scope.pathOf(folder);
  const has = (...options: string[]): boolean => args.some((arg) => options.includes(arg));
  const hasLetter = (letters: string): boolean => args.some((arg) => new RegExp(`^-[a-zA-Z]*[${letters}]`).test(arg));
  const restored = (paths: string[]): Change[] => paths.map((path) => ({ path, how: 'restore' }));

  const changesOf = (): Change[] => {
    if (has('--cached', '--check', '--stat', '--dry-run', '-n')) return [];
    switch (subcommand) {
      case 'rm':
      case 'mv':
        return plain({ ...invocation, program: subcommand, args, scope });
      case 'apply':
        return plain({ ...invocation, program: 'patch' });
      case 'restore':
        return has('--staged') && !has('--worktree') ? [] : restored(split(args, ['-s', '--source']).operands);
      case 'checkout': {
        const paths = split(args).operands.filter((path) => existsSync(scope.pathOf(path) ?? ''));
        return restored(paths.length > 0 ? paths : ['.']);
      }
      case 'reset':
        return restored(has('--hard') ? ['.'] : []);
      case 'stash':
        return has('-a', '--all')
          ? [{ path: '.', how: 'restore', sparing: [] }]
          : restored(has('list', 'show') ? [] : ['.']);
      case 'clean': {
        const { operands, values } = split(args, ['-e', '--exclude']);
        const changes = restored(hasLetter('n') ? [] : operands.length > 0 ? operands : ['.']);
        return hasLetter('xX') ? changes.map((change) => ({ ...change, sparing: values })) : changes;
      }
      default:
        return restored(MOVES_THE_TREE.includes(subcommand) && !has('log') ? ['.'] : []);
    }
  };
  return changesOf().map((change) => ({ ...change, path: scope.pathOf(change.path) ?? '' }));
}
