import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Change } from '../effects.ts';
import { readDiff, readPatch } from '../patch.ts';
import { gitChanges } from './git.ts';
import { inlineChanges } from './inline.ts';
import { type Invocation, split } from './options.ts';

type Writer = (invocation: Invocation) => Change[];

const each =
  (how: Change['how'], valued?: string[]): Writer =>
  ({ args, input }) =>
    split(args, valued).operands.map((path) => ({ path, how, text: input }));

const download =
  (...options: string[]): Writer =>
  ({ args }) =>
    split(args, options).values.flatMap((path) => (path === '-' ? [] : { path, how: 'change' }));

/** The programs that change files named in their arguments. */
const WRITERS: Record<string, Writer> = {
  tee: each('change'),
  sponge: each('change'),
  touch: each('change', ['-d', '-r', '-t']),
  truncate: each('change', ['-s', '--size', '-r']),
  rm: each('remove'),
  unlink: each('remove'),
  shred: each('remove', ['-n', '-s']),
  cp: copy,
  ln: copy,
  install: copy,
  rsync: copy,
  mv: (invocation) => [...sourcesOf(invocation).map((path): Change => ({ path, how: 'remove' })), ...copy(invocation)],
  sed: inPlace(/^-[Enrsuz]*i|^--in-place/, ['-e', '--expression', '-f', '--file']),
  perl: inPlace(/^-[0-9alnpw]*i/, ['-e', '-E']),
  dd: ({ args, input }) =>
    args.flatMap((arg) => (arg.startsWith('of=') ? { path: arg.slice(3), how: 'change', text: input } : [])),
  curl: download('-o', '--output'),
  wget: download('-O', '--output-document'),
  patch: ({ input }) => readDiff(input),
  apply_patch: ({ args, input }) => readPatch(args[0] ?? input),
  git: (invocation) => gitChanges(invocation, (inner) => WRITERS[inner.program]?.(inner) ?? []),
};

/** `words` is the whole command, since an interpreter counts as a wrapper. Paths are as typed. */
export function changesBy(words: string[], invocation: Invocation): Change[] {
  const writer = Object.hasOwn(WRITERS, invocation.program) ? WRITERS[invocation.program] : undefined;
  return writer ? writer(invocation) : inlineChanges(words, invocation.input);
}

const INTO = ['-t', '--target-directory'];
const COPY_OPTIONS = [...INTO, '-m', '--mode', '--exclude', '--include'];

function sourcesOf({ args }: Invocation): string[] {
  const { operands } = split(args, COPY_OPTIONS);
  return split(args, INTO).values.length > 0 ? operands : operands.slice(0, -1);
}

function copy(invocation: Invocation): Change[] {
  const { args, scope, program } = invocation;
  const into = program === 'rsync' ? undefined : split(args, INTO).values[0];
  const to = scope.pathOf(into ?? split(args, COPY_OPTIONS).operands.at(-1) ?? '');
  if (!to) return [];
  const isFolder = existsSync(to) && statSync(to).isDirectory();
  return sourcesOf(invocation).map((source) => ({ path: isFolder ? join(to, basename(source)) : to, how: 'change' }));
}

function inPlace(option: RegExp, scripts: string[]): Writer {
  return ({ args }) => {
    if (!args.some((arg) => option.test(arg))) return [];
    // The empty word is the backup suffix that BSD's sed asks for.
    const { operands, values } = split(args.filter(Boolean), scripts);
    const text = values.length > 0 ? values.join('\n') : operands.shift();
    return operands.map((path) => ({ path, how: 'change', text }));
  };
}
