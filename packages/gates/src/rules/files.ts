import type { Version } from '../integrity/version.ts';
import type { Node } from '../syntax/node.ts';

const NOT_SHIPPED =
  /(^|\/)(examples?|samples?|demos?|docs?|bench(es|marks?)?|templates?|playground|fuzz|scripts?|tools)\//;
const TEST_KIT =
  /(^|[/._-])(mocks?|fakes?|stubs?|testing|test_?(utils?|lib|kit|helpers?)|fixtures?)([/._-]|$)|(^|\/)tests?(\/|\.rs$)|\/(Mock|Fake|Stub)[A-Z]/;
const DATA =
  /\.(test-d|tst|d)\.[cm]?ts$|(fixtures?_*|test[-_]?data|resources|recorded|snapshots?_*|golden|examples?|cases)\//;

/** Code that the tests are there to judge. */
export function isProduct(file: Version): boolean {
  if (file.role !== 'source') return false;
  const outsidePackages = file.path.replace(/(?<=src\/main\/).*\//, '');
  return !NOT_SHIPPED.test(outsidePackages) && !TEST_KIT.test(outsidePackages) && !file.isGenerated;
}

/** Code that tests call, as opposed to samples that they read. */
export function isHelper(file: Version): boolean {
  const isTestCode = file.role === 'test-support' || file.role === 'test';
  return (
    isTestCode && file.language !== undefined && !DATA.test(file.path) && /assert|expect|\bt\.[EF]/i.test(file.changes)
  );
}

/** Code that the runner loads before the tests. */
export function isSetUp({ path, role }: Version): boolean {
  return /^test/.test(role) && !DATA.test(path) && /(conftest|setup|teardown)[^/]*$|\/__init__\.py$/i.test(path);
}

/** Whether a node of a source file belongs to the tests that the file keeps beside its code. */
export function isInFileTest(node: Node): boolean {
  return node.file.inFileTests.some((test) => test.contains(node));
}

/** Code that is built only under a condition often stands in for what that platform lacks. */
export function isForOnePlatform({ path, text }: Pick<Version, 'path' | 'text'>): boolean {
  return (
    /_(windows|linux|darwin|plan9|js|wasm|wasip1|aix|solaris|\w+bsd)\.go$/.test(path) ||
    /^\/\/go:build |^#!\[cfg\(/m.test(text)
  );
}
