import { dirOf, isAside, joinPath } from '../paths.ts';
import type { Candidate } from '../runners/runner.ts';
import type { ProjectFiles } from '../types.ts';

const MAKEFILES = ['GNUmakefile', 'makefile', 'Makefile'];

export async function findMakeTargets(files: ProjectFiles): Promise<Candidate[]> {
  const paths = files.paths.filter((path) => MAKEFILES.includes(path.split('/').at(-1) ?? '') && !isAside(dirOf(path)));
  const texts = await Promise.all(paths.map((path) => files.read(path)));
  return paths.flatMap((path, index) => {
    const target = ['test', 'tests', 'check'].find((name) => ruleOf(name, texts[index] ?? ''));
    return target ? [{ dir: dirOf(path), command: `make ${target}`, definedIn: path }] : [];
  });
}

/** The lines that `make <target>` would run, if that can be told without being make. */
export async function plainRecipe(words: string[], dir: string, files: ProjectFiles): Promise<string[] | undefined> {
  const [program, target = '', ...rest] = words;
  if (program !== 'make' || rest.length > 0 || !/^\w[\w-]*$/.test(target)) return undefined;
  const path = MAKEFILES.map((name) => joinPath(dir, name)).find((name) => files.has(name));
  const text = path && (await files.read(path));
  const [, prerequisites, body = ''] = (text && ruleOf(target, text)) || [];
  if (!text || prerequisites?.trim() !== '' || /^(?:export|-?include|if(?:n?eq|n?def)|\.ONESHELL|\.EXPORT)/m.test(text))
    return undefined;

  const substitute = (reference: string, name: string): string => {
    const values = [...text.matchAll(new RegExp(`^${name}[ \\t]*([:?+!]*)=[ \\t]*([^#\\r\\n]*)`, 'gm'))];
    const [, operator = '', value = ''] = values[0] ?? [];
    return values.length > 1 || /[+!]/.test(operator) || /^(?:MAKE|CURDIR|PWD|HOME|PATH|CC|CXX|RM)$/.test(name)
      ? reference
      : value.trim();
  };
  const expand = (source: string): string => source.replace(/(?<!\$)\$[({](\w+)[)}]/g, substitute);
  const recipe = expand(expand(body.replace(/\\\r?\n\s*/g, ' ')));
  if (/\$|\bmake\b/.test(recipe.replaceAll('$$', ''))) return undefined;
  return recipe.split(/\r?\n/).map((line) => line.replace(/^[\s@+-]*/, '').replaceAll('$$', '$'));
}

function ruleOf(target: string, makefile: string): RegExpExecArray | null {
  return new RegExp(
    `^(?:[\\w-]+ +)*${target}(?: +[\\w-]+)* *:(?!=)([^#\\n]*).*((?:\\n(?:\\t(?:.*\\\\\\r?\\n)*.*|#.*|)\\r?)*)`,
    'm',
  ).exec(makefile);
}
