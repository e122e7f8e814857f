import { joinPath } from '../paths.ts';
import type { ProjectFiles, Step } from '../types.ts';
import { type Call, callsOf } from './calls.ts';
import { plainRecipe } from './make.ts';
import { installs, purposeOf, readings, runnersOf, withoutLauncher } from './programs.ts';
import { doesNothing, isAssignment, isLiteral, type Link, quote, splitScript } from './shell.ts';

interface Place extends Pick<Step, 'dir' | 'setup' | 'script'> {
  files: ProjectFiles;
  /** The scripts that led here, outermost first. */
  callers: Call[];
}

const MAX_DEPTH = 20;
const CHANGES_SHELL = /^(?:export|unset|source|\.|set|ulimit|umask|cd|pushd|popd)$/;

/** Spells a command out as the steps that it comes to, following the package.json scripts that it calls. */
export function stepsOf(command: string, dir: string, files: ProjectFiles): Promise<Step[]> {
  return expandScript(command, { files, dir, setup: [], callers: [] });
}

async function expandScript(script: string, start: Place): Promise<Step[]> {
  const links = splitScript(script);
  const losesTrack = ({ commands: [words = []], typed }: Link): boolean =>
    /^(?:cd|pushd|popd)$/.test(words[0] ?? '') &&
    !(words[0] === 'cd' && typed && isLiteral(typed) && /^[^-/]/.test(words[1] ?? ''));
  if (links.some(losesTrack))
    return expandLink({ text: script, commands: links.flatMap((link) => link.commands) }, start);

  const steps: Step[] = [];
  let place = start;
  for (const link of links) {
    const words = link.commands[0] ?? [];
    if (link.typed && words[0] === 'exit') break;
    if (link.typed && words[0] === 'cd') place = { ...place, dir: joinPath(place.dir, words[1] ?? '') };
    else if (link.typed && (CHANGES_SHELL.test(words[0] ?? '') || words.every(isAssignment)))
      place = after(link.text, place);
    else steps.push(...(await expandLink(link, place)));
  }
  return steps;
}

async function expandLink({ text, commands: all, typed }: Link, place: Place): Promise<Step[]> {
  const { files, dir, setup, script, callers } = place;
  const commands = all.filter((words) => !doesNothing(words));
  if (commands.every(installs) && (commands.length > 0 || !/>[^&]/.test(text))) return [];

  const [words = []] = commands;
  const recipe = typed ? await plainRecipe(words, dir, files) : undefined;
  if (recipe) {
    const lines = await Promise.all(recipe.map((line) => expandScript(line, place)));
    if (lines.flat().some(({ kind }) => kind === 'test')) return lines.flat();
  }
  const start = words.findIndex((word) => !isAssignment(word) && !/^(?:cross-)?env$/.test(word));
  if (typed && isLiteral(typed.slice(start))) {
    const calls = await callsOf(words.slice(start), dir, files);
    const variables = typed.slice(0, start).filter(isAssignment);
    if (calls) return expandCalls(calls, variables.length > 0 ? after(`export ${variables.join(' ')}`, place) : place);
  }

  // Behind a wrapper such as `c8 npm run unit`, the script has to run as it is, but its runners can still be known.
  const wrapped = await Promise.all(commands.flatMap(readings).map((reading) => callsOf(reading, dir, files)));
  const hidden = await expandCalls(
    wrapped.flatMap((calls) => calls ?? []),
    place,
  );
  const runners = [...new Set([...commands.flatMap(runnersOf), ...hidden.flatMap((step) => step.runners)])];
  const purpose =
    commands.length > 0
      ? purposeOf(
          commands,
          callers.map((call) => call.script),
        )
      : 'build';
  const kind = runners.length > 0 ? 'test' : purpose;
  return [{ dir, command: withoutLauncher(text), kind, runners, setup, ...(script && { script }) }];
}

async function expandCalls(calls: Call[], place: Place): Promise<Step[]> {
  const steps: Step[] = [];
  for (const call of calls) {
    const { owner, script, args } = call;
    const isCycle = place.callers.some((caller) => caller.owner.dir === owner.dir && caller.script === script);
    if (isCycle || place.callers.length >= MAX_DEPTH) continue;
    for (const name of [`pre${script}`, script, `post${script}`].filter((hook) => hook in owner.scripts)) {
      const text = [owner.scripts[name], ...(name === script ? args.map(asTyped) : [])].join(' ');
      const callers = [...place.callers, call];
      steps.push(
        ...(await expandScript(text, { ...place, dir: owner.dir, script: { dir: owner.dir, name }, callers })),
      );
    }
  }
  return steps;
}

function after(command: string, place: Place): Place {
  return { ...place, setup: [...place.setup, { dir: place.dir, command }] };
}

function asTyped(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : quote(word);
}
