import picomatch from 'picomatch';
import { ancestors, joinPath } from '../paths.ts';
import type { ProjectFiles } from '../types.ts';
import { type Arguments, parseArguments } from './arguments.ts';
import { type Package, readMembers, readPackage } from './packages.ts';
import { selectMembers } from './selection.ts';
import { taskCalls } from './tasks.ts';

/** A package.json script that a command runs, with the arguments that it appends. */
export interface Call {
  owner: Package;
  script: string;
  args: string[];
}

const SELECTS = ['--filter', '-F', '--workspace', '--include', '--scope'];
const MOVES = ['--prefix', '-C', '--dir', '--cwd'];
const TAKES_VALUE = [
  ...SELECTS,
  ...MOVES,
  '--exclude',
  '--workspace-concurrency',
  '--reporter',
  '--loglevel',
  '--jobs',
];
const EVERY_MEMBER = ['-r', '--recursive', '--workspaces', '-ws', '--ws'];

/** The scripts that a command runs, or undefined if it is not a command that does only that. */
export async function callsOf(words: string[], dir: string, files: ProjectFiles): Promise<Call[] | undefined> {
  const [program = '', ...rest] = words.join(' ').match(/^(?:npx|pnpm exec|pnpm|yarn) (?:turbo|lerna) /)
    ? words.slice(words[1] === 'exec' ? 2 : 1)
    : words;
  if (program === 'turbo' || program === 'lerna') return taskCalls(program, rest, dir, files);
  if (/^(?:run-[sp]|npm-run-all2?)$/.test(program)) return runAllCalls(rest, await ownerOf(files, dir));
  if (program === 'node' && rest[0] === '--run') return callsOf(['npm', 'run', ...rest.slice(1)], dir, files);
  if (!/^(?:npm|pnpm|yarn)$/.test(program)) return undefined;

  const parsed = parseManagerArguments(program, rest);
  const [verb = '', ...operands] = parsed.operands;
  const isRun = /^run(?:-script)?$/.test(verb);
  if (program === 'npm' && !isRun && !/^t(?:est)?$/.test(verb)) return undefined;
  const [script = '', ...args] = isRun ? operands : [verb === 't' ? 'test' : verb, ...operands];
  const owners = await ownersOf(parsed, joinPath(dir, ...parsed.values(MOVES)), files);
  const calls = owners?.flatMap((owner) => {
    const names = /^\/.+\/$/.test(script) ? matching(owner, script.slice(1, -1)) : [script];
    return names.filter((name) => name in owner.scripts).map((name) => ({ owner, script: name, args }));
  });
  return calls?.length || (calls && parsed.has(['--if-present'])) ? calls : undefined;
}

/** Yarn's subcommands for workspaces are rewritten as the flags that mean the same to pnpm. */
function parseManagerArguments(program: string, words: string[]): Arguments {
  if (program === 'npm') {
    const spelled = words.map((word) => word.replace(/^-w(?==|$)/, '--workspace'));
    return parseArguments(spelled, TAKES_VALUE);
  }
  const [first, second = ''] = words;
  let spelled = words;
  if (first === 'workspace') spelled = ['--filter', ...words.slice(1)];
  if (first === 'workspaces') spelled = ['-r', ...words.slice(second === 'foreach' ? 2 : 1)];
  return parseArguments(spelled, TAKES_VALUE, (operand) => operand !== 'run');
}

async function ownersOf(parsed: Arguments, dir: string, files: ProjectFiles): Promise<Package[] | undefined> {
  const filters = [...parsed.values(SELECTS), ...parsed.values(['--exclude']).map((name) => `!${name}`)];
  if (filters.length > 0 || parsed.has(EVERY_MEMBER)) return selectMembers(await readMembers(files, dir), filters, dir);
  const owner = await ownerOf(files, dir);
  return owner && [owner];
}

function ownerOf(files: ProjectFiles, dir: string): Promise<Package | undefined> {
  return readPackage(files, ancestors(dir).find((above) => files.has(joinPath(above, 'package.json'))) ?? dir);
}

function runAllCalls(words: string[], owner: Package | undefined): Call[] | undefined {
  const { operands } = parseArguments(words, ['--max-parallel', '--npm-path']);
  if (!owner || operands.some((glob) => !/^\S+$/.test(glob))) return undefined;
  const asPath = (name: string): string => name.replaceAll(':', '/');
  const names = Object.keys(owner.scripts);
  const called = operands.flatMap((glob) => names.filter((name) => picomatch.isMatch(asPath(name), asPath(glob))));
  return [...new Set(called)].map((script) => ({ owner, script, args: [] }));
}

function matching({ scripts }: Package, pattern: string): string[] {
  try {
    return Object.keys(scripts).filter((name) => new RegExp(pattern).test(name));
  } catch {
    return [];
  }
}
