import { isLiteral } from './constant.ts';
import { dropImports, namesUsed } from './imports.ts';
import { parse } from './parse.ts';
import { Restorer } from './restore.ts';
import { type Splice, splice } from './splice.ts';
import type { BlankStyle, Declaration } from './types.ts';

/**
 * `after` with the change's behaviour taken out and its new symbols left in, so that new tests load.
 * What existed gets its old body back, and what is new is blanked in the given style.
 */
export async function blankChange(
  path: string,
  before: string | undefined,
  after: string,
  style: BlankStyle,
): Promise<string> {
  const now = await parse(path, after);
  const old = await parse(path, before ?? '');
  if (!now || !old) return after;
  const restorer = new Restorer(old, now);
  const tests = now.inFileTests;
  const edits = now.declarations
    .filter(({ node }) => !tests.some((test) => test.contains(node)))
    .flatMap((declaration) => restorer.restore(declaration) ?? blank(declaration, style));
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

function blank({ kind, value, exported, owners, node }: Declaration, style: BlankStyle): Splice[] {
  const { blankBody, oddValue } = node.file.language;
  const body = kind === 'function' ? value?.field('body') : undefined;
  if (value && body) return [{ start: body.start, end: body.end, text: blankBody(value, style) }];
  // Python exports every name, and a logger or an alias of a type is not the change's behaviour.
  const isConstant = node.file.language.name !== 'python' || (value !== undefined && isLiteral(value));
  if (!value || !oddValue || style !== 'odd' || !exported || owners.length > 0 || !isConstant) return [];
  return [{ start: value.start, end: value.end, text: oddValue }];
}
