import { isLiteral } from './constant.ts';
import { dropImports, namesUsed } from './imports.ts';
import { languageOf } from './languages/index.ts';
import { oddBody } from './odd-body.ts';
import { parse } from './parse.ts';
import { Restorer } from './restore.ts';
import { type Splice, splice } from './splice.ts';
import type { Syntax } from './syntax.ts';
import type { BlankStyle, Declaration } from './types.ts';

/**
 * `after` with the change's behaviour taken out and its new symbols left in, so that new tests load.
 * What existed gets its old body back, and what is new is blanked in the given style.
 * So is whatever stood at the `unfit` lines of an earlier result, where a compiler rejected it.
 */
export async function blankChange(
  path: string,
  before: string | undefined,
  after: string,
  style: BlankStyle,
  unfit: readonly number[] = [],
): Promise<string> {
  const now = await parse(path, after);
  const old = await parse(path, before ?? '');
  if (!now || !old) return after;
  const restorer = new Restorer(old, now);
  const rejected = unfit.length > 0 ? await parse(path, await blankChange(path, before, after, style)) : undefined;
  const fits = (declaration: Declaration): boolean => !rejected || !isBlamed(declaration, old, rejected, unfit);
  const tests = now.inFileTests;
  const edits = now.declarations
    .filter(({ node }) => !tests.some((test) => test.contains(node)))
    .flatMap(
      (declaration) => (fits(declaration) ? restorer.restore(declaration) : undefined) ?? blank(declaration, style),
    );
  edits.push(...restorer.leftovers());
  if (edits.length === 0) return after;
  const text = splice(after, [...edits, ...restorer.imports()]);
  if (now.language.name !== 'go') return now.language.relax?.(text) ?? text;
  const blanked = (await parse(path, text)) ?? now;
  const [wereUsed, used] = [new Set([...namesUsed(now), ...namesUsed(old)]), namesUsed(blanked)];
  return splice(
    text,
    dropImports(blanked, (name) => wereUsed.has(name) && !used.has(name)),
  );
}

/** Text that compiles whatever a linter thinks of it. */
export function withoutLints(path: string, text: string): string {
  return languageOf(path)?.relax?.(text) ?? text;
}

/** An error in no old body, as on an import, is charged to every one that the change edited. */
function isBlamed({ name, node }: Declaration, old: Syntax, rejected: Syntax, lines: readonly number[]): boolean {
  if (old.declarations.some((other) => other.name === name && other.node.code === node.code)) return false;
  const declared = new Set(node.file.declarations.map((other) => other.name));
  const bodies = rejected.declarations.filter((other) => other.kind !== 'type' && declared.has(other.name));
  return lines.some((line) => {
    const culprit = bodies.find((other) => other.node.line <= line && line <= other.node.endLine);
    return !culprit || culprit.name === name;
  });
}

function blank({ kind, value, exported, owners, node }: Declaration, style: BlankStyle): Splice[] {
  const { blankBody, oddValue } = node.file.language;
  const body = kind === 'function' ? value?.field('body') : undefined;
  if (value && body)
    return [{ start: body.start, end: body.end, text: style === 'odd' ? oddBody(value) : blankBody(value, style) }];
  // Python exports every name, and a logger or an alias of a type is not the change's behaviour.
  const isConstant = node.file.language.name !== 'python' || (value !== undefined && isLiteral(value));
  if (!value || !oddValue || style !== 'odd' || !exported || owners.length > 0 || !isConstant) return [];
  return [{ start: value.start, end: value.end, text: oddValue }];
}
