import { objectIn } from '@pan/store';
import { joinPath } from '../paths.ts';
import type { ProjectFiles } from '../types.ts';
import { parseArguments } from './arguments.ts';
import type { Call } from './calls.ts';
import { type Package, readMembers, readPackage } from './packages.ts';
import { selectMembers } from './selection.ts';

type Tasks = Record<string, { dependsOn?: unknown } | undefined>;

const SELECTS = ['--filter', '-F', '--scope'];
const TAKES_VALUE = [...SELECTS, '--ignore', '--concurrency', '--log-order', '--output-logs', '--ui', '--cache-dir'];

/** The scripts that `turbo run` or `lerna run` would start, in an order that honours `dependsOn`. No cache has a say. */
export async function taskCalls(
  program: string,
  words: string[],
  dir: string,
  files: ProjectFiles,
): Promise<Call[] | undefined> {
  const dashes = words.includes('--') ? words.indexOf('--') : words.length;
  const { operands, values } = parseArguments(words.slice(0, dashes), TAKES_VALUE);
  const members = await readMembers(files, dir);
  const filters = [...values(SELECTS), ...values(['--ignore']).map((name) => `!${name}`)];
  const selected = selectMembers(members, filters, dir);
  const root = await readPackage(files, dir);
  const shared = program === 'turbo' ? await readTasks(files, dir) : operands[0] === 'run' && {};
  if (!selected?.length || !shared || !root) return undefined;

  const wanted = operands.filter((operand) => operand !== 'run');
  const calls: Call[] = [];
  const seen = new Set<string>();
  const visit = async (owner: Package | undefined, script: string): Promise<void> => {
    if (!owner || seen.has(`${owner.dir}#${script}`)) return;
    seen.add(`${owner.dir}#${script}`);
    const own = owner === root ? undefined : (await readTasks(files, owner.dir))?.[script];
    const task = shared[`${owner === root ? '//' : owner.name}#${script}`] ?? shared[script];
    for (const before of [own?.dependsOn ?? task?.dependsOn ?? []].flat()) {
      const [, upstream, name, other = ''] = /^(\^)?(?:(.+)#)?(.*)$/.exec(`${before}`) ?? [];
      const named = name === '//' ? root : members.find((member) => member.name === name);
      const owners = upstream
        ? members.filter((member) => owner.needs.includes(member.name ?? ''))
        : [name ? named : owner];
      for (const one of owners) await visit(one, other);
    }
    const args = wanted.includes(script) ? words.slice(dashes + 1) : [];
    if (script in owner.scripts) calls.push({ owner, script, args });
  };
  for (const script of wanted) {
    for (const owner of `//#${script}` in shared ? [root, ...selected] : selected) await visit(owner, script);
  }
  return calls.length > 0 ? calls : undefined;
}

async function readTasks(files: ProjectFiles, dir: string): Promise<Tasks | undefined> {
  const text = (await files.read(joinPath(dir, 'turbo.json'))) ?? (await files.read(joinPath(dir, 'turbo.jsonc')));
  const config = objectIn(text?.replace(/^\s*\/\/.*$/gm, ''));
  const tasks = config?.tasks ?? config?.pipeline;
  return tasks ? Object(tasks) : undefined;
}
