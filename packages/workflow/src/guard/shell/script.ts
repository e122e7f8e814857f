import { type Command, type For, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';
import type { Change, Effects } from '../effects.ts';
import { Budget } from './budget.ts';
import { subcommandOf } from './git.ts';
import { Scope, UNKNOWN } from './scope.ts';
import { programName, unwrap } from './wrappers.ts';
import { changesBy } from './writers.ts';

/** PAN's programs, their built files and their packages, by any path and at any version. */
const PAN = /(?:^|[/\\])(?:pan(?:-tools|(-install))?(?:\.cjs|\.cmd)?|@pan\/(?:cli|(installer)))(?:@[^/]*)?$/;

const SHELLS = new Set(['bash', 'sh', 'zsh', 'dash', 'ksh']);
const WRITES = new Set(['>', '>>', '>|', '&>', '&>>', '<>', '>&']);

const MAX_LENGTH = 2 ** 20;
/** In nodes of the syntax tree, through quoted scripts too. One `$(...)` or `bash -c` is about four. */
const MAX_DEPTH = 100;

/**
 * Follows a shell script without running it. Text that only mentions a command or a file has no effect.
 * Throws a RangeError past a limit.
 */
export function readScript(script: string, cwd: string, effects: Effects): void {
  if (script.length > MAX_LENGTH) throw new RangeError('The command is longer than 1 MB.');
  const budget = new Budget();
  new Reader(effects, budget).visit(parse(script), new Scope(cwd, budget), '');
}

/** Each method returns what its node prints, as far as the script spells that out. */
class Reader {
  private readonly effects: Effects;
  private readonly budget: Budget;
  private depth = 0;

  constructor(effects: Effects, budget: Budget) {
    this.effects = effects;
    this.budget = budget;
  }

  visit(node: SyntaxNode, scope: Scope, input: string): string {
    if (++this.depth > MAX_DEPTH) throw new RangeError(`The command is nested more than ${MAX_DEPTH} deep.`);
    const printed = this.follow(node, scope, input);
    this.budget.spendOn(printed);
    this.depth--;
    return printed;
  }

  private follow(node: SyntaxNode, scope: Scope, input: string): string {
    switch (node.type) {
      case 'Command':
        return this.command(node, scope, input);
      case 'Redirected':
        return this.redirect(node.redirects, scope, this.visit(node.command, scope, input), 'change');
      case 'Pipeline':
        return node.commands.reduce((piped, command) => this.visit(command, scope, piped), input);
      case 'For':
        return this.loop(node, scope);
      case 'Subshell':
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        return this.children(node, scope.fork(), input);
      case 'Assignment':
        if (node.value.type === 'Word') scope.variables.set(node.name, scope.textOf(node.value));
    }
    return this.children(node, scope, input);
  }

  private children(node: SyntaxNode, scope: Scope, input: string): string {
    let printed = '';
    forEachChild(node, (child) => {
      printed += this.visit(child, scope, input);
    });
    return printed;
  }

  private loop({ name, wordlist = [], body }: For, scope: Scope): string {
    const values = wordlist.flatMap((word) => scope.expand(word));
    const printed = (values.length > 0 ? values : [UNKNOWN]).map((value) => {
      scope.variables.set(name.value, value);
      return this.visit(body, scope, '');
    });
    return printed.join('');
  }

  private command(node: Command, scope: Scope, piped: string): string {
    const substituted = this.children(node, scope, '');
    const typed = [...(node.name ? [node.name] : []), ...node.args];
    const words = typed.flatMap((word) => (word.type === 'Word' ? scope.expand(word) : word.text));
    const [path = '', ...typedArgs] = unwrap(words);
    const program = programName(path);
    const input = inputOf(node, scope) ?? piped;
    const args = words.includes('xargs') ? [...typedArgs, ...input.split(/\s+/).filter(Boolean)] : typedArgs;

    const pan = PAN.exec(path);
    if (pan) this.effects.calls.push({ program: (pan[1] ?? pan[2]) ? 'pan-install' : 'pan', args, cwd: scope.cwd });
    if (program === 'git' || program === 'gh') this.effects.toolCalls.push({ program, ...subcommandOf(args) });
    for (const change of changesBy(words, { program, args, input, scope })) this.add(change, scope);

    let printed = input;
    if (program === 'echo' || program === 'printf') printed = `${args.join(' ')}\n${substituted}`;
    else if (program === 'ls') printed = args.filter((arg) => arg[0] !== '-').join('\n');
    else if (program === 'eval') printed = this.nested(args.join(' '), scope);
    else if (SHELLS.has(program)) printed = this.nested(scriptIn(args) ?? input, scope.fork());
    else if (program !== 'cat' && program !== 'tee') printed = '';

    const isWhole = program === 'cat' && args.length === 0 && node.redirects.some(({ type }) => type === 'HereDoc');
    const isFromGit = program === 'git' && args[0] === 'show' && args.some((arg) => arg.includes(':'));
    printed = this.redirect(node.redirects, scope, printed, isFromGit ? 'restore' : isWhole ? 'write' : 'change');
    if (['cd', 'pushd', 'popd'].includes(program)) scope.cwd = scope.pathOf(args.find((arg) => arg[0] !== '-') ?? '');
    return printed;
  }

  private nested(script: string, scope: Scope): string {
    this.budget.spendOn(script);
    return this.visit(parse(script.replaceAll(UNKNOWN, '$_')), scope, '');
  }

  private redirect(redirects: readonly Redirection[], scope: Scope, text: string, how: Change['how']): string {
    let printed = text;
    for (const redirect of redirects) {
      if (redirect.type !== 'Redirect' || !redirect.target || !WRITES.has(redirect.operator)) continue;
      const path = scope.textOf(redirect.target);
      if (redirect.operator === '>&' && /^[\d-]+$/.test(path)) continue;
      if (redirect.descriptor?.type === 'FileDescriptor' && redirect.descriptor.value !== 1) {
        this.add({ path, how: 'change' }, scope);
      } else {
        this.add({ path, how: redirect.operator.endsWith('>>') ? 'change' : how, text }, scope);
        printed = '';
      }
    }
    return printed;
  }

  private add(change: Change, scope: Scope): void {
    this.budget.spendOn(change.text ?? '');
    const path = scope.pathOf(change.path);
    if (path && !/^\/dev\/(?:null|std|tty|fd)/.test(path)) this.effects.changes.push({ ...change, path });
  }
}

function scriptIn(args: string[]): string | undefined {
  const option = args.findIndex((arg) => /^-[a-z]*c[a-z]*$/.test(arg));
  return option === -1 ? undefined : args.slice(option + 1).find((arg) => !arg.startsWith('-'));
}

function inputOf({ redirects }: Command, scope: Scope): string | undefined {
  const source = redirects.findLast(({ type }) => type !== 'Redirect');
  if (source?.type === 'HereDoc') return source.body.text;
  return source?.target && scope.textOf(source.target);
}
