import type { Tree, TreeEdit } from '@pan/repo';
import type { TestResult } from '@pan/runners';
import type { ChangedFile } from '../change.ts';
import type { Lab } from '../lab/lab.ts';
import { findOutlined, outlineOf, testsIn } from '../lab/outlines.ts';
import type { Results } from '../lab/results.ts';
import { testSideEdits } from '../lab/test-side.ts';
import { blankChange } from '../syntax/index.ts';
import type { NewSymbol } from './new-symbols.ts';

export type Proof =
  | { kind: 'fails' }
  /** `blanked`: it needs the new names to exist, and nothing that they do. */
  | { kind: 'passes'; on: 'base' | 'blanked' }
  | { kind: 'unknown'; why: string };

/** Finds out, for each test, whether it fails without the change. */
export async function prove(
  lab: Lab,
  tests: readonly TestResult[],
  sourceFiles: readonly ChangedFile[],
  symbols: readonly NewSymbol[],
): Promise<Map<TestResult, Proof>> {
  const { results: head } = await lab.head();
  const suites = head.runs.map(({ suite }) => suite);
  const proofs = new Map<TestResult, Proof>();
  if (tests.length === 0) return proofs;

  const tree = await lab.mix('base', await testSideEdits(lab.change, 'head'));
  const onBase = await lab.run({ purpose: 'the new tests, without the change', tree, suites, only: tests });
  let open: TestResult[] = [];
  for (const test of tests) {
    const proof = proofFrom(onBase, head, test, 'base');
    proofs.set(test, proof);
    if (proof.kind !== 'passes' && (await mayOnlyLackNames(lab, test, onBase, symbols))) open.push(test);
  }

  // A test may rightly expect the very nothing that an empty body returns. It then fails on an odd value.
  const blanked = new Map<TestResult, Proof>();
  for (const style of ['empty', 'odd'] as const) {
    if (open.length === 0) break;
    const tree = await blankedTree(lab, sourceFiles, style);
    const results = await lab.run({
      purpose: 'the new tests, with the new functions blanked',
      tree,
      suites,
      only: open,
    });
    for (const test of open) {
      const compileError = results.loadFailures.find(({ kind }) => kind === 'compile');
      const proof: Proof =
        compileError && !results.find(test)
          ? {
              kind: 'unknown',
              why: `The source does not compile with its new functions blanked: ${compileError.message}`,
            }
          : proofFrom(results, head, test, 'blanked');
      // Where the odd style is a panic, any test that merely calls the function fails, so a pass on `empty` stands.
      const isPanic = style === 'odd' && !DYNAMIC_LANGUAGE.test(test.file) && blanked.get(test)?.kind === 'passes';
      if (!isPanic) blanked.set(test, proof);
    }
    open = open.filter((test) => blanked.get(test)?.kind !== 'fails');
  }
  return new Map([...proofs, ...blanked]);
}

const DYNAMIC_LANGUAGE = /\.([cm]?[jt]sx?|py)$/;

function proofFrom(results: Results, head: Results, test: TestResult, on: 'base' | 'blanked'): Proof {
  const [leak] = results.furnishing.leaks;
  if (leak) return { kind: 'unknown', why: leak };
  const result = results.find(test);
  if (result?.status === 'passed') return { kind: 'passes', on };
  const doubt = results.doubt(head);
  return doubt && result?.failure?.kind !== 'assertion' ? { kind: 'unknown', why: doubt } : { kind: 'fails' };
}

/** Whether the test might have failed at the base for no better reason than that a new name is missing. */
async function mayOnlyLackNames(
  lab: Lab,
  test: TestResult,
  onBase: Results,
  symbols: readonly NewSymbol[],
): Promise<boolean> {
  const failure = onBase.find(test)?.failure;
  if (!failure) return symbols.length > 0 || onBase.loadFailures.length > 0;
  const used = findOutlined(await testsIn(lab.change.head, test.file), test)?.identifiers;
  const said = new Set(failure.kind === 'error' ? failure.message.split(/[^\w$]+/) : []);
  return symbols.some(({ name }) => used?.has(name) || said.has(name));
}

async function blankedTree(lab: Lab, sourceFiles: readonly ChangedFile[], style: 'empty' | 'odd'): Promise<Tree> {
  const { base, head } = lab.change;
  const blank = async ({ path, oldPath, status }: ChangedFile): Promise<[string, TreeEdit][]> => {
    const [before, after] = await Promise.all([base.read(oldPath), head.read(path)]);
    if (after === undefined) return [];
    if (await outlineOf(head, path)) return [[path, await blankChange(path, before, after, style)]];
    // Data has no bodies to blank: old data comes back, and new data goes in the second round.
    return status === 'added' && style === 'empty' ? [] : [[path, base.entries.get(oldPath)]];
  };
  const edits = await Promise.all(sourceFiles.filter(({ role }) => role === 'source').map(blank));
  return lab.mix('head', new Map(edits.flat()));
}
