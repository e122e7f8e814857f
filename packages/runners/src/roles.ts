import type { FileRole } from './types.ts';

const SCRIPT = '[cm]?[jt]sx?';
const pattern = (...parts: string[]): RegExp => new RegExp(parts.join('|'));
const named = (...names: string[]): string => `(?:^|/)(?:${names.join('|')})$`;
const under = (...folders: string[]): string => `(?:^|/)(?:${folders.join('|')})/`;

// Whatever lies here is data, even if it is named like a test or a manifest.
const TEST_DATA = pattern(
  under('testdata', 'test[-_]data', '__snapshots__', '__fixtures__', '__mocks__', 'tap-snapshots', 'test[-_]fixtures'),
  `${under('tests?', '__tests__', 'spec')}(?:fixtures?|snapshots|golden|resources|recorded)/`,
  `${under('tests?', '__tests__', 'spec')}.*/fixtures?/.*(?<!\\.(?:test|spec)\\.${SCRIPT})$`,
  under('src/testFixtures'),
  String.raw`\.(?:snap|snapshot|golden|ambr)$`,
);

const CI = pattern(
  String.raw`^(?:\.github/(?:workflows|actions)|\.circleci|\.buildkite|\.ci|\.woodpecker)/`,
  String.raw`^(?:\.gitlab-ci|\.travis|\.drone|\.?appveyor|azure-pipelines|bitbucket-pipelines|\.?codecov)\.ya?ml$`,
  named('Jenkinsfile'),
);

const LOCKFILE = pattern(
  named(String.raw`package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb?|go(?:\.work)?\.sum`),
  named(String.raw`(?:yarn|deno|Cargo|poetry|uv|pdm|Pipfile|pixi)\.lock|gradle\.lockfile|pylock\.toml`),
);

const TEST_CONFIG = pattern(
  named(
    String.raw`(?:vitest|jest|ava|playwright)(?:[.-][\w-]+)*\.(?:config|workspace|projects)(?:\.[\w-]+)*\.(?:${SCRIPT}|json)`,
  ),
  named(String.raw`\.mocharc(?:\.\w+)+|mocha\.opts|\.taprc|\.(?:nyc|c8)rc(?:\.\w+)?|(?:nyc|c8)\.config\.\w+`),
  named(String.raw`\.?pytest\.(?:ini|toml)|tox\.ini|noxfile\.py|\.coveragerc`),
  named(String.raw`nextest\.toml|junit-platform\.properties|testng\.xml`),
);

const MANIFEST = pattern(
  named(String.raw`package\.json|pnpm-workspace\.yaml|turbo\.jsonc?|vite\.config\.${SCRIPT}`),
  named(String.raw`pyproject\.toml|setup\.(?:cfg|py)|go\.(?:mod|work)|Cargo\.toml|\.cargo/config(?:\.toml)?`),
  named(String.raw`pom\.xml|\.mvn/maven\.config|(?:build|settings)\.gradle(?:\.kts)?|gradle\.properties`),
  named('(?:GNUm|[Mm])akefile'),
);

const TEST = pattern(
  String.raw`\.(?:test|spec|test-d|e2e-spec)\.${SCRIPT}$`,
  named(String.raw`tests?\.${SCRIPT}|test_[^/]*\.py|[^/]*_test\.(?:py|go)|tests\.py`),
  named(String.raw`tests/[^/]+\.rs|tests/[^/]+/main\.rs`),
  `${under(String.raw`src/(?:test|it|\w+Test)`)}(?:.*/)?(?:Test\\w*|\\w*(?:Tests?|TestCase|IT))\\.(?:java|kt|groovy)$`,
  // Node runs these too, but `test-id.ts` and `ab-test.ts` beside other source are more often what they sound like.
  String.raw`^test-[^/]+\.[cm]?js$|_test\.${SCRIPT}$`,
);

const SETUP_FILE = pattern(
  named(
    String.raw`conftest\.py|(?:vitest|jest|mocha|tests?)[.-](?:global[.-]?)?(?:[sS]etup|[tT]eardown)(?:[.-][\w-]+)*\.${SCRIPT}`,
  ),
  named(String.raw`(?:setup-?[tT]ests?|setup-?(?:[jJ]est|[vV]itest)|testSetup)\.${SCRIPT}`),
);

// In Java's main tree and in Go, a folder named `test` is a package like any other.
const NEVER_TEST_FOLDER = pattern(under('src/main'), String.raw`\.go$`);
const TEST_FOLDER = pattern(under('tests?', '__tests?__', String.raw`src/\w+Test`), '^(?:spec|e2e)/.*(?<!\\.md)$');
const HELPER = pattern(
  under('_?_?(?:helpers?|support|utils?|common|mocks?|stubs|setup)_?_?'),
  named(
    String.raw`(?:_[^/]*|(?:test[-_.]?)?(?:[hH]elpers?|[uU]tils?|common|setup|support|fixtures?|mocks?))\.${SCRIPT}`,
  ),
  String.raw`\.d\.[cm]?ts$`,
);
const RUNNABLE = new RegExp(`\\.${SCRIPT}$|\\.rs$`);

const DOCS = pattern(
  String.raw`\.(?:md|mdx|markdown|rst|adoc)$`,
  named(
    String.raw`(?:README|LICEN[CS]E|COPYING|NOTICE|AUTHORS|CONTRIBUTORS|CHANGELOG|CHANGES)(?:-[A-Z\d.]+)?(?:\.txt)?`,
  ),
  String.raw`^docs?/.*\.(?:txt|png|jpe?g|gif|svg|pdf)$`,
);

const BY_NAME: [RegExp, FileRole][] = [
  [TEST_DATA, 'test-support'],
  [CI, 'ci'],
  [LOCKFILE, 'lockfile'],
  [TEST_CONFIG, 'test-config'],
  [MANIFEST, 'manifest'],
  [SETUP_FILE, 'test-support'],
  [TEST, 'test'],
];

/** What a file is to the tests, judged by its path alone. Rust's unit tests live in files that are `source`. */
export function roleOf(path: string): FileRole {
  const role = BY_NAME.find(([names]) => names.test(path))?.[1];
  if (role) return role;
  const folder = NEVER_TEST_FOLDER.test(path) ? null : TEST_FOLDER.exec(path);
  if (!folder) return DOCS.test(path) ? 'docs' : 'source';
  const inside = path.slice(folder.index);
  if (/(?:^|\/)README[^/]*$/.test(inside)) return 'docs';
  return RUNNABLE.test(inside) && !HELPER.test(inside) ? 'test' : 'test-support';
}
