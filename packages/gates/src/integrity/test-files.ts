import { Version } from './version.ts';

const FIRST_RUST_TEST = /^[ \t]*#\[(\w+::)?(rs)?test|#\[cfg\([^\]]*test[^\]]*\]\s*mod \w+\s*\{/m;
const RUST_TEST = /#\[\s*(\w+::)*(\w*test|test_case|quickcheck)\b(?<!^[ \t]*\/\/.*)/m;
const sections = new WeakMap<Version, Version>();

/** Whether a file holds tests that the change may have touched. */
export function holdsTests(file: Version): boolean {
  const { role, language, text, path, other } = file;
  if (role === 'source') {
    const hasTests = (language?.name === 'rust' ? RUST_TEST : language?.inFileTests?.hint)?.test(text) ?? false;
    return hasTests && (other?.path !== path || testsOf(file).text.trimStart() !== testsOf(other).text.trimStart());
  }
  // Python and Java run the tests that a class inherits, so those can be in any module.
  const isInherited =
    role === 'test-support' && /\.(py|java)$/.test(path) && !/(fixtures?|resources|data|examples?)\//.test(path);
  return (role === 'test' || isInherited) && (language?.hasTests.test(text) ?? false);
}

/** A source file from the item that holds its first test. What precedes that is left as blank lines. */
function testSection({ language, text }: Version): string {
  const first = language?.name === 'rust' ? text.search(FIRST_RUST_TEST) : -1;
  if (first < 0) return text;
  const head = text.slice(0, text.lastIndexOf('\n}\n', first) + '\n}'.length);
  const isCleanCut =
    head.endsWith('\n}') && !head.includes('#![cfg(') && head.lastIndexOf('r#"') <= head.lastIndexOf('"#');
  return isCleanCut ? '\n'.repeat(head.split('\n').length - 1) + text.slice(head.length) : text;
}

/** The part of a file that must be parsed to know its tests. */
export function testsOf(file: Version): Version {
  if (file.role !== 'source') return file;
  if (!sections.has(file)) {
    const [own, other] = [file, file.other].map((side) => side && new Version(side.path, 'test', testSection(side)));
    if (own) sections.set(file, Object.assign(own, { other }));
    if (other && file.other) sections.set(file.other, Object.assign(other, { other: own }));
  }
  return sections.get(file) ?? file;
}
