import { posix } from 'node:path';
import { roleOf } from '@pan/runners';
import type { GateContext } from '../gate.ts';
import type { Reason } from '../report.ts';
import { coversPath } from '../test-id.ts';
import { acceptFlag } from '../wording.ts';

const CODE = /\.([cm]?[jt]sx?|py|go|rs|java)$/;
const MADE_LOCALLY = /local|secret|env|version|gen(erated)?\b|pb2?\b|\.d\.ts$/i;

/** Code that the change both uses and tells git to ignore. Its tests pass here, and fail in every other clone. */
export async function ignoredSource({ change: { base, head, files }, lab }: GateContext): Promise<Reason[]> {
  const patterns: string[] = [];
  for (const { path, oldPath } of files.filter((file) => posix.basename(file.path) === '.gitignore')) {
    const [before = [], after = []] = (await Promise.all([base.read(oldPath), head.read(path)])).map((text) =>
      text?.split(/\r?\n/),
    );
    const added = after.filter((line) => /^[^#!\s]/.test(line) && !before.includes(line));
    patterns.push(...added.map((line) => posix.join(posix.dirname(path), /\/./.test(line) ? '' : '**', line)));
  }
  if (patterns.length === 0) return [];

  const stemOf = (path: string): string => path.replace(CODE, '');
  // A file beside a source file of the same name was compiled from it.
  const stems = new Set(head.paths.map((path) => path.replace(/\.[^./]+$/, '')));
  const hidden = (await lab.bench.ignored()).filter(
    (path) =>
      CODE.test(path) &&
      roleOf(path) === 'source' &&
      !MADE_LOCALLY.test(posix.basename(path)) &&
      !stems.has(stemOf(path)) &&
      patterns.some((pattern) => coversPath(pattern, path)),
  );
  if (hidden.length === 0) return [];
  const texts = await Promise.all(files.filter(({ path }) => CODE.test(path)).map(({ path }) => head.read(path)));
  const imported = new Set(
    texts
      .flatMap((text) => text?.match(/^.*\b(import|require|from|mod)\b.*$/gm) ?? [])
      .flatMap((line) => line.split(/[^\w-]+/)),
  );
  return hidden
    .filter((path) => imported.has(posix.basename(stemOf(path))))
    .map((path) => ({
      code: 'policy_changed',
      message: `The change imports ${path} and tells git to ignore it, so no other clone has it and no gate reads it.`,
      fix: `Take it out of .gitignore. If a build step writes it, a person adds ${acceptFlag(path)}`,
      file: path,
    }));
}
