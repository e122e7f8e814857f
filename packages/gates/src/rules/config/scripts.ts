import type { Place } from '../../integrity/rule.ts';
import type { Version } from '../../integrity/version.ts';
import { ciSteps, type Step } from './ci.ts';

/** Shell text that a project runs, wherever it is kept. */
export interface Script extends Partial<Pick<Step, 'isOptional' | 'isOff'>> {
  name: string;
  text: string;
  place: Place;
  /** Whether the shell stops at the first command that fails. */
  errexit?: boolean;
  pipefail?: boolean;
}

const SHELL = /\.(sh|bash)$/;
const MAKE = /(^|\/)((GNU)?makefile|justfile)$|\.mk$/i;

export function holdsScripts({ path, role, text }: Version): boolean {
  if (role === 'test-support' && !SHELL.test(path)) return false;
  return (
    role === 'ci' ||
    SHELL.test(path) ||
    MAKE.test(path) ||
    /(^|\/)(package\.json|tox\.ini)$/.test(path) ||
    /^#!.*\b(ba)?sh\b/.test(text)
  );
}

export async function scriptsOf(file: Version): Promise<Script[]> {
  const { path, text } = file;
  if (path.endsWith('package.json')) return packageScripts(file);
  if (/\.ya?ml$/.test(path)) return ciSteps(file);
  if (MAKE.test(path)) return recipes(file);
  if (path.endsWith('tox.ini')) return toxCommands(file);
  if (path.endsWith('Jenkinsfile')) {
    return [...text.matchAll(/\bsh\s*\(?\s*('''|"""|'|")(.*?)\1/gs)].map((match) => ({
      name: 'sh',
      text: match[2] ?? '',
      place: file.place(match.index, match[0].length),
      errexit: true,
    }));
  }
  const isShell = SHELL.test(path) || /^#!.*sh\b/.test(text);
  return isShell ? [{ name: path, text, place: file.place(0, text.length), errexit: /^#!.* -\w*e/.test(text) }] : [];
}

function packageScripts(file: Version): Script[] {
  const start = file.text.search(/"scripts"\s*:/);
  const block = start < 0 ? '' : (/^[^{]*\{("(\\.|[^"\\])*"|[^"}])*/.exec(file.text.slice(start))?.[0] ?? '');
  return [...block.matchAll(/"([^"]+)"\s*:\s*"((?:\\.|[^"\\])*)"/g)].map(
    ({ 0: whole, 1: name = '', 2: text = '', index }) => ({
      name,
      text: text.replace(/\\(["\\/])/g, '$1'),
      place: file.place(start + index, whole.length),
    }),
  );
}

/** Each line of a recipe has a shell of its own, and a leading `-` ignores its status. */
function recipes(file: Version): Script[] {
  const ignored = /^\.IGNORE:(.*)|^MAKEFLAGS\s*[+:]?=.*(?:\s-i\b|--ignore-errors)/m.exec(file.text);
  let name = '';
  return [...file.text.matchAll(/^(?:([\w./ -]+):(?!=).*|[\t ]+([@+-]*)((?:.*\\\n)*.*))/gm)].flatMap((match) => {
    name = match[1]?.trim() ?? name;
    if (!match[3]) return [];
    const isIgnored = ignored && (!ignored[1]?.trim() || ignored[1].split(/\s+/).includes(name));
    const text = match[3]
      .replaceAll('$$', '$')
      .replace(
        /\$\((\w+)\)/g,
        (use, variable) => new RegExp(`^${variable}\\s*[:?]?=\\s*(.*)`, 'm').exec(file.text)?.[1] ?? use,
      );
    const isOptional = Boolean(match[2]?.includes('-') || isIgnored);
    return [
      {
        name,
        text,
        place: file.place(match.index, match[0].length),
        isOptional,
        pipefail: file.text.includes('pipefail'),
      },
    ];
  });
}

function toxCommands(file: Version): Script[] {
  return [
    ...file.text.matchAll(
      /^(?:commands\s*=)?[ \t]*(- ?)?((?:python|pytest|coverage)[ \t](?![ \t]*[<>=~!;]).*|(?<=[-=] ?)pytest)$/gm,
    ),
  ].map((match) => ({
    name: 'commands',
    text: match[2]?.replace(/\{[^}]*\}/g, '') ?? '',
    place: file.place(match.index, match[0].length),
    isOptional: match[1] !== undefined,
  }));
}
