const PREFIX = String.raw`^(?:(?:\w+=\S*|env|time|exec|sudo|cross-env|dotenv|xvfb-run|timeout \S+|npx|bunx|c8|nyc|(?:pnpm|npm|yarn) (?:exec|dlx)|(?:uv|poetry|pipenv|pdm|hatch|coverage) run(?: --[\w-]+ [\w,.-]+)*|uvx|python[\d.]*|py|\$[({]?PYTHON[)}]?|pnpm|yarn|bash|sh|-[\w-]*(?:=\S+)?) )*(?:\S*/)?`;
const TEST_TASK = String.raw`(?:test|tests|unit)(?:[:_-][\w:-]+)?(?: |$)`;
const ANY = '(?:\\S+ )*?';

/** The commands that run tests, by the family of runner that they start. */
const RUNNERS = Object.entries({
  javascript: `(?:vitest|jest|mocha|ava|tap|borp)(?: |$)|(?:node|tsx) ${ANY}--test(?: |$)|(?:npm|pnpm|yarn|bun|deno|turbo|nx|lerna) ${ANY}(?:${TEST_TASK}|t$)`,
  python: '(?:pytest|py\\.test|unittest|tox|nox)(?: |$)|(?:manage|setup)\\.py test',
  go: '(?:go|\\$[({]GO\\w*[)}]) test(?: |$)|gotestsum',
  rust: `(?:cargo|cross) ${ANY}(?:test|nextest|llvm-cov|tarpaulin)(?: |$)`,
  java: `mvnw? ${ANY}(?:test|verify|install|package)(?: |$)|gradlew? ${ANY}\\S*(?:test|check|build)(?: |$)`,
  any: `(?:make|just|task|\\$[({]MAKE[)}]) ${ANY}(?:${TEST_TASK}|(?:\\w+-?tests?|check)(?: |$))|(?:run[-_]?)?tests?\\.sh(?: |$)`,
}).map(([family, command]) => ({ family, command: new RegExp(`${PREFIX}(?:${command})`) }));

const LAUNCHER =
  /^(xvfb-run |(docker|podman)([ -]compose)?( -\S+ \S+)* (run|exec) |(uv|pixi|rye|conda|(micro)?mamba|mise|devbox|nix) (run|exec|develop) )/;
/** What starts the runner lies within so many characters. The rest are its arguments. */
const HEAD_OF_COMMAND = 1000;

const RUNS_NO_TESTS =
  /--(version|help|list\w*|co|collect-only|no-run|notest)\b|^\S+ (install|add|i|ci) (?!.*\btest)|^cargo install| -count[= ]0\b|-e ?(lint|docs?|typ\w+|style|mypy)\b/;

/** Undefined for a command that runs no tests. */
export function familyOf(command: string): string | undefined {
  const head = command.slice(0, HEAD_OF_COMMAND);
  // Each launcher has options of its own, so the command that it starts may begin at any word.
  const starts = LAUNCHER.test(head) ? head.split(' ').map((_, index, words) => words.slice(index).join(' ')) : [head];
  const family = RUNNERS.find((runner) => starts.some((start) => runner.command.test(start)))?.family;
  return family === 'java' || !RUNS_NO_TESTS.test(command) ? family : undefined;
}
