import { createProject, FORKING_MAVEN, testWith } from '@pan/fixtures';
import { describe, expect } from 'vitest';
import { failureOf, run, withScratch } from '../project.ts';

const CART = 'src/test/java/shop/CartTest.java';
const TAX = 'src/test/java/shop/TaxTest.java';
const SHOP = 'src/main/java/shop/Shop.java';

const tests = (body) => `package shop;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;
${body}
`;

const files = {
  [SHOP]: 'package shop;\nclass Shop { static void work() {} }\n',
  [TAX]: tests('class TaxTest { @Test void works() { Shop.work(); } }'),
  [CART]: tests(`class CartTest {
  @Test @DisplayName("A nicer name") void adds() {}
  @Test void wrong() { Assertions.assertEquals(3, 1 + 1); }
  @Test void breaks() { throw new IllegalStateException("no basket"); }
  @Test @Disabled void waits() {}
  @ParameterizedTest @ValueSource(ints = {1, 2}) void counts(int n) { Assertions.assertEquals(1, n); }
  @Nested class Empty { @Test void isFree() {} }
}`),
  'src/test/java/shop/SetUpTest.java': tests(`class SetUpTest {
  @BeforeAll static void connect() { throw new IllegalStateException("no database"); }
  @Test void needsIt() {}
}`),
};

describe.each([
  ['maven', 'maven', FORKING_MAVEN],
  ['maven, in its own JVM', 'maven', {}],
  ['gradle', 'gradle', {}],
])('%s', (_, toolchain, settings) => {
  const create = () => createProject(toolchain, { ...files, ...settings });
  const test = testWith(toolchain);

  test('reports each test under its class and method', async () => {
    const result = await run(create());
    expect(result, result.output).toMatchObject({ outcome: 'finished', exitCode: 1 });
    expect(result.statuses).toEqual({
      [`${CART} > CartTest > adds`]: 'passed',
      [`${CART} > CartTest > wrong`]: 'failed',
      [`${CART} > CartTest > breaks`]: 'failed',
      [`${CART} > CartTest > waits`]: 'skipped',
      [`${CART} > CartTest > counts[1]`]: 'passed',
      [`${CART} > CartTest > counts[2]`]: 'failed',
      [`${CART} > CartTest > Empty > isFree`]: 'passed',
      [`${TAX} > TaxTest > works`]: 'passed',
      'src/test/java/shop/SetUpTest.java > SetUpTest > (outside any test)': 'failed',
    });
    expect(failureOf(result, 'wrong')).toMatchObject({ kind: 'assertion', expected: '3', actual: '2' });
    expect(failureOf(result, 'breaks')).toEqual({
      kind: 'error',
      message: 'java.lang.IllegalStateException: no basket',
    });
  });

  test('narrows to classes of any name, and tells an exit from a compile error', () =>
    withScratch(create(), async (runTree) => {
      const accented = 'src/test/java/café/ÉtéTest.java';
      const narrow = await runTree({
        only: [{ file: CART }, { file: accented }],
        edits: { [accented]: tests('class ÉtéTest { @Test void brûle() {} }').replace('shop', 'café') },
        env: { LC_ALL: 'C.UTF-8' },
      });
      expect(narrow.tests.map(({ file }) => file).sort()).toEqual([accented, ...Array(7).fill(CART)]);

      const only = [{ file: TAX }];
      const exits = await runTree({ only, edits: { [SHOP]: files[SHOP].replace('{}', '{ System.exit(0); }') } });
      expect(exits, exits.output).toMatchObject({ outcome: 'ended_early', problem: { file: TAX } });

      const broken = await runTree({
        only: [...only, { file: CART }],
        edits: { [SHOP]: 'package shop;\nclass Shop {}\n' },
      });
      const at = [{ file: TAX, line: 5 }];
      expect(broken).toMatchObject({ outcome: 'finished', tests: [] });
      expect(broken.loadFailures).toMatchObject([
        { file: TAX, kind: 'compile', at },
        { file: CART, kind: 'compile', at },
      ]);
    }));
});
