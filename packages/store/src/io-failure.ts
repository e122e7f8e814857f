import { PanError } from './error.ts';

type Explanation = [cause: string, fix: string];

const NOT_ALLOWED: Explanation = ['permission is denied', 'Check the owner and mode of it and of its folder'];
const TOO_MANY_FILES: Explanation = ['too many files are open', 'Raise `ulimit -n`'];
// Making a folder with its parents, Node reports the missing parent, and not why that could not be made.
const NO_NEW_FOLDER: Explanation = ['no folder can be made there', 'Check that the disk is neither full nor read-only'];

const EXPLANATIONS: Record<string, Explanation> = {
  ENOSPC: ['the disk is full', 'Free some space'],
  EDQUOT: ['the disk quota is used up', 'Free some space'],
  EFBIG: ['it would be larger than this system allows', 'Raise `ulimit -f`'],
  EROFS: ['the file system is read-only', 'Work in a copy that can be written to'],
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EISDIR: ['it is a folder, where a file is needed', 'Name a file, or move the folder away'],
  ENOTDIR: ['part of the path is a file, where a folder is needed', 'Move that file away'],
  EEXIST: ['something else has that name', 'Move it away'],
  ENOENT: ['it does not exist', 'Check the path'],
  ELOOP: ['its symbolic links form a loop', 'Mend the links'],
  ENAMETOOLONG: ['the name is too long', 'Choose a shorter one'],
  EMFILE: TOO_MANY_FILES,
  ENFILE: TOO_MANY_FILES,
};

/** An error of the operating system, in words that name its cause. Undefined for anything else that is thrown. */
export function ioFailure(thrown: unknown): PanError | undefined {
  const { syscall, code = '', path, message }: NodeJS.ErrnoException = Object(thrown);
  if (syscall === undefined) return undefined;
  const explanation = syscall === 'mkdir' && code === 'ENOENT' ? NO_NEW_FOLDER : EXPLANATIONS[code];
  const [cause, fix] = explanation ?? [message, 'Put that right'];
  return new PanError('io_error', `${path ?? 'A file'} cannot be used: ${cause} (${code}).`, {
    fix: `${fix}, then run the command again.`,
    file: path,
    cause: thrown,
  });
}

/** Node names no path in the error of a read or a write, and a temporary file's means nothing to a person. */
export function concerning(path: string, error: unknown): unknown {
  return Object.assign(error as Error, { path });
}
