import { runners } from '../runners/index.ts';
import type { Step } from '../types.ts';
import { isAssignment, splitScript } from './shell.ts';

// Programs that start another program, named somewhere among their arguments.
const WRAPPER =
  /^(?:env|cross-env(?:-shell)?|dotenvx?|env-cmd|c8|nyc|npx|pnpx|bunx|npm|pnpm|yarn|node|tsx|time|timeout|nice|exec|xvfb-run|glob|concurrently|uv|poetry|pdm|hatch|pipenv|coverage|python[\d.]*|(?:ba|z|da)?sh)$/;
/** Words that come later than this are files, of which there may be thousands. */
const MAX_WRAPPED = 50;
const LAUNCHER = /^(?:npx(?: (?:-y|--yes|--no|--no-install))*|npm exec(?: --)?|(?:pnpm|yarn)(?: exec| run)?) /;

// An audit is about the dependencies too, and needs a network.
const INSTALL =
  /^(?:(?:npm|pnpm|yarn|bun)(?: -\S+)* (?:install|i|add|rebuild|prune|dedupe|link|audit)|npm ci|npx npm@.* audit|aud|yarn(?: -\S+)*$|(?:python[\d.]* -m |uv )?pip3? install|(?:uv|poetry|pdm|pipenv) (?:sync|install)|husky|patch-package)(?: |$)/;
const CHECK =
  /^(?:eslint|tslint|oxlint|biome|prettier|dprint|xo|standard|semistandard|ts-standard|jshint|stylelint|markdownlint\S*|cspell|knip|publint|attw|tsd|tstyche|vue-tsc|svelte-check|size-limit|ruff|flake8|pylint|mypy|pyright|black|isort|golangci-lint|gofmt|staticcheck|go vet|cargo (?:fmt|clippy)|(?:c8|nyc|coverage) (?:check-coverage|report)|ts(?:c|go)\b.* --noEmit)(?: |$)/;
const BUILD = /^(?:tsc|tsgo|tsup|tsdown|tshy|unbuild|rollup|rolldown|esbuild|webpack|babel|swc|vite build)(?: |$)/;
const CHECK_SCRIPT =
  /(?:^|[:_-])(?:lint|eslint|format|fmt|prettier|type-?check|check[:-]?types?)(?:$|[:_-])|^test:types?$/;
const BUILD_SCRIPT = /^(?:pre|post)?(?:build|compile|bundle|prepare|generate|codegen)(?:$|[:_-])/;

/** `./node_modules/.bin/jest` and `node_modules/jest/bin/jest.js` are both `jest`. */
export function programName(word: string): string {
  const name = word.replace(/^.*[/\\]/, '').replace(/\.(?:cmd|exe|bat)$|(?<=.)@[^/]+$/, '');
  return word.includes('node_modules') ? name.replace(/\.[cm]?js$/, '') : name;
}

/** The command, and each command that it may be wrapping, with the program's name bare. */
export function readings(words: readonly string[]): string[][] {
  const start = words.findIndex((word) => !isAssignment(word));
  if (start < 0) return [];
  const from = (index: number): string[] => [programName(words[index] ?? ''), ...words.slice(index + 1)];
  if (!WRAPPER.test(programName(words[start] ?? ''))) return [from(start)];
  const starts = [...words.entries()].filter(([index, word]) => index >= start && !word.startsWith('-'));
  return starts
    .slice(0, MAX_WRAPPED)
    .flatMap(([index, word]) =>
      /\s/.test(word) ? splitScript(word).flatMap((link) => link.commands.flatMap(readings)) : [from(index)],
    );
}

export function runnersOf(words: readonly string[]): string[] {
  return readings(words).flatMap((reading) => runners.filter(({ starts }) => starts(reading)).map(({ name }) => name));
}

/** `npx vitest` is `vitest` once node_modules/.bin is on the PATH, and then nothing can be downloaded. */
export function withoutLauncher(command: string): string {
  const bare = command.replace(LAUNCHER, '');
  const words = bare.split(' ');
  return !words[0]?.includes('@') && runners.some(({ starts }) => starts(words)) ? bare : command;
}

export function installs(words: readonly string[]): boolean {
  return INSTALL.test(readings(words)[0]?.join(' ') ?? '');
}

/** What a command that starts no known runner is for. `scripts` names the scripts that led to it. */
export function purposeOf(commands: string[][], scripts: readonly string[]): Step['kind'] {
  const are = (kind: RegExp): boolean =>
    commands.every((words) => readings(words).some((reading) => kind.test(reading.join(' '))));
  const innermost = scripts.findLast((name) => CHECK_SCRIPT.test(name) || BUILD_SCRIPT.test(name));
  if (are(CHECK) || (innermost && CHECK_SCRIPT.test(innermost))) return 'check';
  return innermost || are(BUILD) ? 'build' : 'other';
}
