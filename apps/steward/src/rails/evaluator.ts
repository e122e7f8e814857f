import { roleOf } from '@pan/runners';

/** Whatever has a say in whether work passes. Paths are matched in their folded form. */
const EVALUATOR: [what: string, paths: RegExp][] = [
  ['the steward', /^apps\/steward(\/|$)/],
  ['a scenario', /^apps\/bench(\/|$)|(^|\/)(scenarios?|test\/hosts)(\/|$)|\.scenario\./],
  ['the corpus or a shared fixture', /^fixtures(\/|$)|(^|\/)corpus(\/|$)/],
  ['an allowlist', /(allow|deny)[-_]?list|waivers|(^|\/)test\/(prompts|behaviours)(\/|$)/],
  ['CI', /^(\.github|\.ci|scripts|action\.ya?ml)(\/|$)/],
  [
    'a setting',
    /(^|\/)(\.|node_modules(\/|$)|(agents|claude|gemini)\.md$|(biome|tsconfig|tsup)\.[^/]*$)|\.config\.\w+$/,
  ],
  ['a judge', /^packages\/((autodev|gates|harness|model-double|runners)\/(src|assets)|workflow\/src\/focus)(\/|$)/],
];
const SETTINGS = ['ci', 'test-config', 'manifest', 'lockfile'];

/** The name that a path has on the most forgiving file system, where `.GitHub./x` opens `.github/x`. */
export function fold(path: string): string {
  return path
    .normalize('NFKC')
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .replaceAll('\\', '/')
    .replace(/[. ]+(?=\/|$)/g, '')
    .toLowerCase();
}

/** Which part of the evaluator a path is, if any. */
export function evaluatorPart(path: string): string | undefined {
  const folded = fold(path);
  const named = EVALUATOR.find(([, paths]) => paths.test(folded))?.[0];
  return named ?? ([path, folded].some((name) => SETTINGS.includes(roleOf(name))) ? 'a setting' : undefined);
}

export function isUnder(folder: string, path: string): boolean {
  return `${path}/`.startsWith(folder.replace(/\/*$/, '/'));
}
