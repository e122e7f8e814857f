import { attempt, type Planning, type Problem, unreadable } from '@pan/planning';
import { commitTimes, ignoredAmong } from '@pan/repo';
import { roleOf } from '@pan/runners';
import { PanError } from '@pan/store';
import { Codebase } from '../codebase/codebase.ts';
import { markdownUnder } from '../markdown-files.ts';
import { claimsIn } from './claims.ts';
import { Reality, type Verdict } from './reality.ts';

// A record of the past, or a plan, is right to name what is not there.
const HISTORY =
  /(?:^|\/)(?:change(?:log|s)|history|news|release[-_]?notes|releases|adrs?|decisions|archived?|plans|\.changeset)\b/i;

export interface DocReport {
  documents: number;
  problems: Problem[];
  /** Documents that name source which was committed after they were. They may still be right. */
  drifted: { file: string; changed: string[] }[];
}

/** Checks the links, paths, cited lines and scripts in Markdown files: those under `paths`, or all of the project's. */
export async function lintDocs(planning: Planning, paths: readonly string[] = []): Promise<DocReport> {
  const codebase = await Codebase.of(planning);
  const reality = new Reality(planning, codebase);
  const own = codebase.files.filter((path) => /\.mdx?$/i.test(path) && roleOf(path) === 'docs' && !HISTORY.test(path));
  const documents = paths.length > 0 ? paths.flatMap((path) => documentsAt(planning, own, path)) : own;
  const reads = documents.map((doc) =>
    attempt(doc, () =>
      claimsIn(planning.disk.read(doc), doc).map((claim) => ({ line: claim.line, ...reality.judge(claim, doc) })),
    ),
  );

  // What git ignores, such as build output, is only there at times.
  const missing = reads.flatMap(({ value = [] }) => value.flatMap(({ fault }) => fault?.missing ?? []));
  const ignored = new Set<string | undefined>(await ignoredAmong(planning.root, missing));
  const problems = reads.flatMap((read): Problem[] =>
    read.error
      ? [{ ...unreadable(read), severity: 'warning' }]
      : read.value.flatMap(({ line, fault }) => {
          if (!fault || ignored.has(fault.missing)) return [];
          return {
            code: fault.code,
            severity: fault.isDoubtful ? 'warning' : 'error',
            message: fault.message,
            fix: fault.fix,
            file: read.file,
            line,
          };
        }),
  );
  return { documents: documents.length, problems, drifted: await drift(codebase, reads) };
}

function documentsAt(planning: Planning, own: string[], path: string): string[] {
  if (!planning.disk.exists(path)) {
    throw new PanError('usage', `There is no ${path}.`, { fix: 'Name Markdown files, or folders that hold some.' });
  }
  if (/\.mdx?$/i.test(path)) return [path];
  const inside = own.filter((file) => path === '.' || file.startsWith(`${path}/`));
  return inside.length > 0 ? inside : markdownUnder(planning, path);
}

async function drift(codebase: Codebase, reads: { file: string; value?: Verdict[] }[]): Promise<DocReport['drifted']> {
  const isSource = (path: string): boolean => codebase.has(path) && roleOf(path) === 'source';
  const naming = reads
    .map(({ file, value = [] }) => ({
      file,
      named: [...new Set(value.flatMap((one) => one.file ?? []))].filter(isSource),
    }))
    .filter(({ named }) => named.length > 0);
  const times = await commitTimes(
    codebase.root,
    naming.flatMap(({ file, named }) => [file, ...named]),
  );
  return naming.flatMap(({ file, named }) => {
    const written = times.get(file)?.last ?? Number.POSITIVE_INFINITY;
    const changed = named.filter((path) => (times.get(path)?.last ?? 0) > written);
    return changed.length > 0 ? { file, changed } : [];
  });
}
