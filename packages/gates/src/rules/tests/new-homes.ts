import { cancel } from '../../integrity/cancel.ts';
import type { Diff } from '../../integrity/diff.ts';
import { assertionsIn } from '../../syntax/assertions/index.ts';
import type { Node } from '../../syntax/node.ts';
import { reachOf } from '../../syntax/reach.ts';
import { extentOf, textOf } from '../../syntax/structure.ts';
import type { Test } from '../../syntax/types.ts';
import { isHelper } from '../files.ts';
import { type Expectation, keyOf } from './expectation.ts';
import { hasLiterals, literalsOf } from './literals.ts';
import { withoutRenames } from './renames.ts';

interface Table {
  test: Test;
  text: string;
}

/** Where the checks that a test has lost may have gone: into another test, a table or a helper. */
export class NewHomes {
  /** Spells code so that a symbol's old and new name are alike. */
  readonly spell: (code: string) => string;
  readonly #fresh: readonly Expectation[];
  readonly #keys: Set<string>;
  readonly #helpers: string;
  readonly #helperNames: Set<string>;
  readonly #tables: Table[];

  /** `fresh` are the checks that the change adds, and `tests` those that it adds or gives new code. */
  constructor(diff: Diff, fresh: readonly Expectation[], tests: readonly Test[]) {
    this.spell = withoutRenames(diff);
    this.#fresh = fresh;
    this.#keys = new Set(fresh.map((expectation) => this.spell(keyOf(expectation))));
    this.#helpers = diff.files
      .map(({ after }) => (after?.role === 'test-support' && isHelper(after) ? after.changes : ''))
      .join('\n');
    this.#helperNames = new Set(this.#helpers.match(/(?<=\b(?:function|const|def|func|fn|void) )\w+/g));
    this.#tables = tests
      .filter((test) => this.#isDataDriven(test))
      .map((test) => ({ test, text: reachOf(test).map(textOf).join(' ') }));
  }

  hasCheck(old: Expectation): boolean {
    return this.#keys.has(this.spell(keyOf(old))) || this.#isTabled(old);
  }

  hasRow({ code }: Node): boolean {
    if (this.#tablesWith(valuesIn(code)).some((table) => table.includes(code))) return true;
    return (
      literalsOf(code).length > 0 && this.#fresh.some(({ about, wants }) => hasLiterals(code, `${about} ${wants}`))
    );
  }

  /** The code of the data-driven tests whose text has all of these in it. */
  #tablesWith(values: readonly string[]): string[] {
    const words = values.flatMap((value) => value.match(/[A-Za-z]+|^\d{1,3}$/g) ?? []);
    return this.#tables
      .filter(({ text }) => words.every((word) => text.includes(word)))
      .map(({ test }) =>
        reachOf(test)
          .flatMap(extentOf)
          .map(({ code }) => code)
          .join(' '),
      );
  }

  #isDataDriven(test: Test): boolean {
    const { text } = test.node;
    if (test.tables.length > 0 || /\bfor\b|forEach/.test(text)) return true;
    if (this.#helperNames.size > 0 && text.match(/\w+(?=\()/g)?.some((call) => this.#helperNames.has(call)))
      return true;
    return reachOf(test).some((helper) => helper !== test.node && assertionsIn(helper).length > 0);
  }

  /** Whether a check's inputs and result stand together in a table, or in a call to a helper. */
  #isTabled({ about, wants }: Expectation): boolean {
    const wanted = valuesIn(`${about} ${wants}`);
    const called = (about.match(/[\w$]+(?= \()/g) ?? []).filter(
      (name) => name !== 'len' && !this.#helpers.includes(name),
    );
    const fits = (value: string, start: number, values: string[]): boolean =>
      wanted.includes(value) && cancel(wanted, values.slice(start, start + wanted.length + 2), String)[0].length === 0;
    return wanted.length > 1 && this.#tablesWith([...called, ...wanted]).some((code) => valuesIn(code).some(fits));
  }
}

/** Literals without their quotes, and split as `@CsvSource` splits them. */
function valuesIn(code: string): string[] {
  return literalsOf(code).flatMap((literal) => literal.replace(/^"|"$/g, '').split(/\s*,\s*/));
}
