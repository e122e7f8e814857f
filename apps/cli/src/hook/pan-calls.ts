import { type Command, forEachChild, parse, type SyntaxNode } from 'unbash';
import { programName, unwrap } from './wrappers.ts';

/** `pan`, `pan-tools`, their built files and their packages, by any path and at any version. */
const PAN = /(?:^|[/\\])(?:pan(?:-tools)?(?:\.cjs|\.cmd)?|@pan\/cli)(?:@[^/]*)?$/;

const SHELLS = new Set(['bash', 'sh', 'zsh', 'dash', 'ksh']);

/** How deep one script may be quoted inside another. */
const MAX_NESTING = 16;

/** The arguments of each call of PAN in a shell script. Text that only mentions PAN is not a call. */
export function panCalls(script: string, nesting = 0): string[][] {
  // Most commands could not spell the name even with their quotes removed, and need no parse.
  if (nesting > MAX_NESTING || !/p\W*a\W*n/.test(script)) return [];
  const calls: string[][] = [];
  const variables = new Map<string, string>();
  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Assignment' && node.value.type === 'Word') variables.set(node.name, node.value.value);
    if (node.type === 'Command') calls.push(...callsIn(wordsOf(node, variables), inputOf(node), nesting));
    forEachChild(node, visit);
  };
  visit(parse(script));
  return calls;
}

function callsIn(words: string[], input: string, nesting: number): string[][] {
  const [program = '', ...args] = unwrap(words);
  if (PAN.test(program)) return [args];
  if (program === 'eval') return panCalls(args.join(' '), nesting + 1);
  if (!SHELLS.has(programName(program))) return [];
  const option = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg));
  const script = option === -1 ? input : args.slice(option + 1).find((arg) => !arg.startsWith('-'));
  return panCalls(script ?? '', nesting + 1);
}

/** A word that is just a variable set earlier stands for its value: agents often keep PAN's long path in one. */
function wordsOf({ name, args }: Command, variables: ReadonlyMap<string, string>): string[] {
  return [...(name ? [name] : []), ...args].flatMap((word) => {
    if (word.type !== 'Word') return word.text;
    const [, variable = ''] = /^\$\{?(\w+)\}?$/.exec(word.value) ?? [];
    const value = variables.get(variable);
    if (value === undefined) return word.value;
    return word.text.startsWith('"') ? value : value.split(/\s+/);
  });
}

function inputOf({ redirects }: Command): string {
  const texts = redirects.map((redirect) => {
    if (redirect.type === 'HereDoc') return redirect.body.text;
    return redirect.type === 'HereString' ? redirect.target?.value : '';
  });
  return texts.join('\n');
}
