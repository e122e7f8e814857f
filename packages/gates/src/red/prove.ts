import type { LoadFailure, TestResult } from '@pan/runners';
import { linesOf } from '../excerpt.ts';
import type { Lab } from '../lab/lab.ts';
import { findOutlined, isImportedByPath, testsIn } from '../lab/outlines.ts';
import type { Results } from '../lab/results.ts';
import { type BlankStyle, type Vacuity, vacuityOf } from '../syntax/index.ts';
import { blankedTree } from './blanked.ts';
import type { NewSymbol } from './new-symbols.ts';
import type { Undoing } from './undoing.ts';

export type Proof =
  | { kind: 'fails' }
  /** `blanked`: it needs the new names to exist, and nothing that they do. */
  | { kind: 'passes'; on: 'base' | 'blanked' }
  /** It fails on blanked functions, but not for anything that they are meant to do. */
  | { kind: 'vacuous'; how: Vacuity }
  | { kind: 'unknown'; why: string };

const ASSERTS = /assert|expect|require|verify|check|unwrap|panic|^(Error|Fatal|Fail|fail)/i;

/** Finds out, for each test, whether it fails without the change. */
export async function prove(lab: Lab, tests: readonly TestResult[], undoing: Undoing): Promise<Map<TestResult, Proof>> {
  const { results: head } = await lab.head();
  const suites = head.runs.map(({ suite }) => suite);
  const proofs = new Map<TestResult, Proof>();
  if (tests.length === 0) return proofs;

  const { base: tree, symbols } = undoing;
  const onBase = await lab.run({ purpose: 'the new tests, without the change', tree, suites, only: tests });
  const open: TestResult[] = [];
  for (const test of tests) {
    const proof = proofFrom(onBase, head, test, 'base');
    proofs.set(test, proof);
    if (proof.kind !== 'passes' && (await mayOnlyLackNames(lab, test, onBase, symbols))) open.push(test);
  }

  for (const [test, proof] of await proveOnBlanked(lab, open, undoing)) {
    const how = proof.kind === 'fails' ? await vacuityOfTest(lab, test, symbols) : undefined;
    proofs.set(test, how ? { kind: 'vacuous', how } : proof);
  }
  return proofs;
}

async function vacuityOfTest(
  { change }: Lab,
  test: TestResult,
  symbols: readonly NewSymbol[],
): Promise<Vacuity | undefined> {
  const [tests, text] = await Promise.all([testsIn(change.head, test.file), change.head.read(test.file)]);
  const written = findOutlined(tests, test);
  const functions = new Set(symbols.filter(({ kind }) => kind === 'function').map(({ name }) => name));
  return written && text ? vacuityOf(test.file, text, written.endLine, functions) : undefined;
}

async function proveOnBlanked(
  lab: Lab,
  tests: readonly TestResult[],
  { sourceFiles, blanked }: Undoing,
): Promise<Map<TestResult, Proof>> {
  const { results: head } = await lab.head();
  const suites = head.runs.map(({ suite }) => suite);
  const proofs = new Map<TestResult, Proof>();
  let errors: LoadFailure['at'] = [];
  const run = async (style: BlankStyle, only: readonly TestResult[]): Promise<Results> => {
    const isFirst = style === 'empty' && errors.length === 0;
    const tree = (isFirst && blanked) || (await blankedTree(lab, sourceFiles, style, errors));
    const results = await lab.run({ purpose: 'the new tests, with the new functions blanked', tree, suites, only });
    if (errors.length > 0) return results;
    errors = compileErrors(results).flatMap(({ at }) => at);
    return errors.length > 0 ? run(style, only) : results;
  };

  // A test may rightly expect the very nothing that an empty body returns. It then fails on an odd value.
  let open = tests;
  for (const style of ['empty', 'odd'] as const) {
    if (open.length === 0) break;
    const results = await run(style, open);
    const [error] = compileErrors(results);
    const why = `The source does not compile with its new functions blanked: ${error?.message}`;
    for (const test of open) {
      const isUnbuilt = error && !results.find(test);
      proofs.set(
        test,
        isUnbuilt ? (proofs.get(test) ?? { kind: 'unknown', why }) : proofFrom(results, head, test, 'blanked'),
      );
    }
    const passing = open.filter((test) => proofs.get(test)?.kind === 'passes');
    const mayTell = await Promise.all(passing.map((test) => mayTellOddValue(lab, test)));
    open = passing.filter((_, index) => mayTell[index]);
  }
  return proofs;
}

function compileErrors({ loadFailures }: Results): LoadFailure[] {
  return loadFailures.filter(({ kind }) => kind === 'compile');
}

/** In a compiled language a function with no odd value to return panics, which fails even a test that only calls it. */
async function mayTellOddValue({ change }: Lab, test: TestResult): Promise<boolean> {
  if (isImportedByPath(test.file)) return true;
  const written = findOutlined(await testsIn(change.head, test.file), test);
  return !written || [...written.identifiers].some((name) => ASSERTS.test(name));
}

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
  // Strings count too: a test may look for the name in the text of the source.
  const written = (await linesOf(lab.change.head, test)).map(({ text }) => text);
  const words = new Set(
    [...written, failure.kind === 'error' ? failure.message : ''].join(' ').split(/[^\p{L}\p{N}_$]+/u),
  );
  return symbols.some(({ name }) => words.has(name));
}
