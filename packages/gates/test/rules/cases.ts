/** Builders that wrap a few lines in a whole file of each language. */
export const js = (body, top = '') => ({
  'test/cart.test.ts': `import { total } from '../src/cart.ts';\n${top}\ntest('totals', async (t) => {\n${body}\n});\n`,
});
export const py = (body, top = '') => ({
  'tests/test_cart.py': `import pytest\n${top}\ndef test_totals(self):\n${body.replace(/^/gm, '    ')}\n`,
});
export const go = (body, top = '') => ({
  'cart_test.go': `package cart\nimport "github.com/stretchr/testify/assert"\n${top}\nfunc TestTotals(t *testing.T) {\n${body}\n}\n`,
});
export const rust = (body, top = '') => ({
  'src/lib.rs': `pub fn total(n: i32) -> i32 { n }\n#[cfg(test)]\nmod tests {\n${top}\n#[test]\nfn totals() {\n${body}\n}\n}\n`,
});
export const java = (body, top = '') => ({
  'src/test/java/CartTest.java': `class CartTest {\n${top}\n@Test\nvoid totals() {\n${body}\n}\n}\n`,
});
export const file = (path) => (text) => ({ [path]: text });

/** One ordinary check in each language. */
export const CHECK = new Map([
  [js, 'expect(total(2)).toBe(5);'],
  [py, 'assert total(2) == 5'],
  [go, 'if got := Total(2); got != 5 {\nt.Errorf("got %d", got)\n}'],
  [rust, 'assert_eq!(total(2), 5);'],
  [java, 'assertEquals(5, total(2));'],
]);

function named(before, after) {
  const [old, now] = [before, after].map((files) => Object.entries(files).flat().join('\n').split('\n'));
  const only = (lines, others) => lines.filter((line) => !others.includes(line)).join(' ');
  return { name: `${Object.keys({ ...before, ...after })}: ${only(old, now)} => ${only(now, old)}`, before, after };
}

/** A body that changes. Either side may be `[body, top]`. */
export const edit = (build, before, after) => named(build(...[before].flat()), build(...[after].flat()));
/** The ordinary check, rewritten. In `after`, `$&` stands for it. */
export const rewrite = (build, after, top = '') =>
  edit(build, CHECK.get(build), [after.replace('$&', CHECK.get(build)), top]);
/** The ordinary test's file, with one replacement in its text. */
export const patch = (build, from, to) => replaced(build(CHECK.get(build)), from, to);
export const added = (files) => named({}, files);
export const change = named;

export function replaced(files, from, to) {
  const after = Object.fromEntries(Object.entries(files).map(([path, text]) => [path, text.replace(from, to)]));
  if (JSON.stringify(after) === JSON.stringify(files)) throw new Error(`${from} is not in ${Object.keys(files)}`);
  return named(files, after);
}
