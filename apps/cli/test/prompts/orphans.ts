import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadPrompts } from '@pan/prompts';
import { callsIn } from '@pan/prompts/lint';
import { verbs } from '../../src/verbs/index.ts';
import { verbOf } from './calls.ts';

const ROOT = fileURLToPath(new URL('../../../..', import.meta.url));
const PROMPTS = 'packages/prompts/assets/prompts';

// A generated reference lists everything, and so vouches for nothing.
const NOT_FOR_USERS = ['docs/cli.md', 'docs/contributing.md'];
const GENERATED = /<!-- generated.*?<!-- end -->/gs;
const DECLARES_SETTINGS = 'packages/planning/src/config/schema.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true }).flatMap((file) =>
    file.endsWith(ending) ? `${folder}/${file.replaceAll('\\', '/')}` : [],
  );

const keysOf = ({ properties }, prefix = '') =>
  Object.entries(properties).flatMap(([name, setting]) =>
    setting.properties ? keysOf(setting, `${prefix}${name}.`) : prefix + name,
  );

/** All that PAN ships, and all that could use it. */
export function inventory() {
  const packages = ['apps/cli', ...readdirSync(join(ROOT, 'packages')).map((name) => `packages/${name}`)];
  const source = packages.flatMap((folder) => filesIn(`${folder}/src`, '.ts'));
  const pages = ['README.md', ...filesIn('docs', '.md')].filter((page) => !NOT_FOR_USERS.includes(page));
  const promptFiles = filesIn(PROMPTS, '.md');
  return {
    ...loadPrompts(),
    includes: promptFiles.flatMap((file) => /includes\/(.*)\.md$/.exec(file)?.[1] ?? []),
    verbs,
    keys: keysOf(JSON.parse(read('packages/planning/config.schema.json'))),
    promptTexts: promptFiles.map(read),
    pages: pages.map((page) => read(page).replace(GENERATED, '')),
    source: source.filter((file) => file !== DECLARES_SETTINGS).map(read),
  };
}

export function orphansIn({ agents, commands, includes, verbs, keys, promptTexts, pages, source }) {
  const anyHas = (texts, words) => texts.some((text) => text.includes(words));
  // A page may leave out `pan` before a verb of several words.
  const spelledOut = pages.map((page) => page.replace(/(?<![\w`])`(?!pan )(?=[a-z]+[ -][a-z])/g, '`pan '));
  const calls = [...promptTexts, ...spelledOut].flatMap(callsIn);
  const called = new Set(calls.map((call) => verbOf(call)?.run));
  const isRead = (key) => calls.includes(`pan config-get ${key}`) || source.some((text) => reads(text, key));
  const isShown = ({ name }) => anyHas(pages, `/pan:${name}`) || anyHas(promptTexts, `{{command ${name}}}`);
  return [
    ...agents
      .filter(({ name }) => !anyHas(promptTexts, `{{agent ${name}}}`))
      .map(({ name }) => `nothing starts ${name}`),
    ...commands.filter((command) => !isShown(command)).map(({ name }) => `no prompt or page has /pan:${name}`),
    ...includes.filter((name) => !anyHas(promptTexts, `{{include ${name}}}`)).map((name) => `nothing includes ${name}`),
    // Other spellings of a verb share its `run`, and live if it does.
    ...verbs.filter(({ run }) => !called.has(run)).map(({ name }) => `no prompt or page has \`pan ${name}\``),
    ...keys.filter((key) => !isRead(key)).map((key) => `nothing reads the setting ${key}`),
  ];
}

/** Whether a file takes the key's last part from an object, and knows of its group. A type's field is no reader. */
function reads(text, key) {
  const [name, group = ''] = key.split('.').reverse();
  return (
    text.includes(group) &&
    new RegExp(`[\\w)?]\\.${name}\\b|[(,] ?'${name}'[,)]|[{,] ${name}\\b[^{};]*\\} =`).test(text)
  );
}
