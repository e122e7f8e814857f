import type { ParserPlugin } from '@babel/parser';
import { type Splice, splice } from '../../splice.ts';

interface BabelNode {
  type: string;
  start: number;
  end: number;
  exportKind?: string;
  importKind?: string;
}

/** What is left of each kind of type syntax. */
const REMAINS: [RegExp, string][] = [
  [/^(TS)?Type(Annotation|Parameter(Declaration|Instantiation))$|^ImportAttribute$/, ''],
  [/^TS(Declare(Function|Method)|IndexSignature)$|^(TypeAlias|OpaqueType|InterfaceDeclaration|Declare\w+)$/, ''],
  [/^TSInterfaceBody$/, '{}'],
  [/^TS(?!Type(Alias|Assertion))\w*(Type|Keyword|Query|TypeReference|TypeLiteral|Operator)$/, '_'],
];

/**
 * The grammars lag behind TypeScript and do not know Flow. Babel knows both, so it decides whether the file is valid,
 * and where its types are. No rule needs those, and without them the grammar reads the rest.
 */
export async function withoutTypes(path: string, text: string): Promise<string | undefined> {
  const { parse } = await import('@babel/parser');
  const dialect: ParserPlugin[] = /\.[cm]?ts$/.test(path)
    ? ['typescript']
    : [path.endsWith('.tsx') ? 'typescript' : 'flow', 'jsx'];
  const plugins: ParserPlugin[] = [...dialect, 'decorators', 'decoratorAutoAccessors', 'deferredImportEvaluation'];
  try {
    const { program } = parse(text, { sourceType: 'unambiguous', errorRecovery: true, attachComment: false, plugins });
    return splice(text, typeEdits(program, text, []));
  } catch {
    return undefined;
  }
}

function typeEdits(value: unknown, text: string, edits: Splice[]): Splice[] {
  if (typeof value !== 'object' || value === null) return edits;
  const { type = '', start, end, exportKind, importKind } = value as BabelNode;
  const linksTypes = /^(Import|ExportAll)Declaration$/.test(type) && /^type/.test(exportKind ?? importKind ?? '');
  const remains = linksTypes ? '' : REMAINS.find(([types]) => types.test(type))?.[1];
  if (remains === undefined) {
    for (const [key, child] of Object.entries(value)) if (key !== 'loc') typeEdits(child, text, edits);
  } else {
    edits.push({ start, end, text: remains + text.slice(start + remains.length, end).replace(/[^\r\n]/g, ' ') });
  }
  return edits;
}
