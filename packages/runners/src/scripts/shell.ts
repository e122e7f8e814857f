import { type Command, type PipelineNode, parse, type Statement } from 'unbash';

/** One link of a chain such as `a && b; c`. */
export interface Link {
  text: string;
  /** The words of every simple command inside it, unquoted. */
  commands: string[][];
  /** If it is one simple command: its words as they were typed, assignments first. */
  typed?: string[];
}

/** Splits a script at `&&`, `;` and line breaks. What cannot be split without changing its meaning stays whole. */
export function splitScript(script: string): Link[] {
  const tree = parse(script);
  const needsOneShell = /\$[?!]|<<|(?:^|[\s;&])trap\s|\(\)\s*\{/.test(script);
  if (needsOneShell || tree.errors?.length || tree.commands.some(({ background }) => background)) {
    return [{ text: script, commands: commandsIn(tree) }];
  }
  return tree.commands.flatMap(chainOf).map((node) => ({
    text: script.slice(node.pos, node.end),
    commands: commandsIn(node),
    ...(node.type === 'Command' && node.redirects.length === 0 && { typed: wordsOf(node, 'text') }),
  }));
}

/** Whether the shell passes these words on exactly as they are, apart from removing quotes. */
export function isLiteral(typed: readonly string[]): boolean {
  return typed.every((word) => !/[$`*?[{~]/.test(word.replace(/'[^']*'|"[^"$`]*"/g, '')));
}

export function isAssignment(word: string): boolean {
  return /^[A-Za-z_]\w*=/.test(word);
}

export function doesNothing([program]: readonly string[]): boolean {
  return /^(?:true|false|:|echo|printf|exit|sleep)$/.test(program ?? '');
}

export function quote(word: string): string {
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

function chainOf({ command }: Statement): Statement['command'][] {
  if (command.type !== 'AndOr') return [command];
  // In `a || true`, the fallback only hides a failure.
  const isMute = (node: PipelineNode, index: number): boolean =>
    command.operators[index - 1] === '||' && commandsIn(node).every(doesNothing);
  const isCondition = (node: PipelineNode): boolean => /^(?:\[|test|)$/.test(commandsIn(node)[0]?.[0] ?? '');
  const isChain = command.commands.every(
    (node, index) => !isCondition(node) && (command.operators[index - 1] !== '||' || isMute(node, index)),
  );
  return isChain ? command.commands.filter((node, index) => !isMute(node, index)) : [command];
}

function wordsOf(command: Command, form: 'text' | 'value'): string[] {
  return [...command.prefix, ...(command.name ? [command.name] : []), ...command.args].flatMap((node) => {
    if (node.type === 'Assignment') return [node.text];
    return node.type === 'Word' ? [node[form]] : [];
  });
}

function commandsIn(node: unknown): string[][] {
  if (typeof node !== 'object' || node === null) return [];
  if ('type' in node && node.type === 'Command') return [wordsOf(node as Command, 'value')];
  return Object.values(node).flatMap(commandsIn);
}
