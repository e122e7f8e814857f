import { basename, dirname, join, resolve } from 'node:path';
import { isFile, textOf } from '../../disk.ts';

export interface Module {
  file: string;
  text: string;
  /** Its path from the crate's root. */
  path: string[];
}

const COMMENT_OR_STRING =
  /\/\/.*|\/\*[\s\S]*?\*\/|\br(#+)"[\s\S]*?"\1|(?<!path\s*=\s*)"(?:\\[\s\S]|[^"\\])*"|'(?:\\.|[^'\\])'/g;
const TOKEN = /#\[path\s*=\s*"([^"]+)"\]|\bmod\s+(?:r#)?([\p{L}\w]+)\s*([;{])|[{}]/gu;

/** The files of the crate that starts at `file`, found by following its `mod` declarations. */
export function modulesOf(file: string, path: string[] = [], ownsFolder = true, above: string[] = []): Module[] {
  const text = textOf(file);
  if (text === undefined || above.includes(file)) return [];
  const modules = [{ file, text, path }];
  const home = ownsFolder ? dirname(file) : join(dirname(file), basename(file, '.rs'));
  const braces: (string | undefined)[] = [];
  let override: string | undefined;
  for (const [token, attribute, name, opening] of text.replace(COMMENT_OR_STRING, '').matchAll(TOKEN)) {
    if (token === '}') braces.pop();
    else if (token === '{' || opening === '{') braces.push(name);
    if (name && opening === ';') {
      const inline = braces.filter((one) => one !== undefined);
      const folder = join(home, ...inline);
      const options = override
        ? [resolve(inline.length > 0 ? folder : dirname(file), override)]
        : [join(folder, `${name}.rs`), join(folder, name, 'mod.rs')];
      const found = options.find(isFile);
      if (found)
        modules.push(
          ...modulesOf(found, [...path, ...inline, name], found !== join(folder, `${name}.rs`), [...above, file]),
        );
    }
    override = attribute;
  }
  return modules;
}

/** Splits `cart::tests::adds` into the file `cart.rs` and the titles `tests`, `adds`. */
export function placeOf(name: string, modules: Module[]): { file: string; titles: string[]; line: number | undefined } {
  const parts = name.split('::').map((part) => part.replace(/^r#/, ''));
  const holders = modules.filter(
    ({ path }) => path.length < parts.length && path.every((part, at) => parts[at] === part),
  );
  const { file = '', text = '', path = [] } = holders.toSorted((a, b) => b.path.length - a.path.length)[0] ?? {};
  const [before, ...after] = text.split(`fn ${parts.at(-1)}(`);
  return { file, titles: parts.slice(path.length), line: after.length === 1 ? before?.split('\n').length : undefined };
}

export function hasTests({ text }: Pick<Module, 'text'>): boolean {
  return /#\[(?:\w+::)*(?:\w*test|test_case|quickcheck)\b/.test(text);
}

export function hasDoctests({ text }: Pick<Module, 'text'>): boolean {
  return /^\s*(?:\/\/[/!]|\*)?\s*```|#!?\[doc\b/m.test(text);
}
