import { cancel } from '../../integrity/cancel.ts';
import type { Diff } from '../../integrity/diff.ts';
import { assertionsIn } from '../../syntax/assertions/index.ts';
import { memoise } from '../../syntax/memoise.ts';
import type { Node } from '../../syntax/node.ts';
import { reachOf } from '../../syntax/reach.ts';
import { extentOf } from '../../syntax/structure.ts';
import type { Test } from '../../syntax/types.ts';
import { isHelper } from '../files.ts';
import { type Expectation, keyOf } from './expectation.ts';
import { hasLiterals, literalsOf } from './literals.ts';
import { Lookup } from './lookup.ts';
import { withoutRenames } from './renames.ts';

const tableOf = memoise((test: Test): { code: string; values: string[] } => {
  const code = reachOf(test)
    .flatMap(extentOf)
    .map(({ code }) => code)
    .join(' ');
  return { code, values: valuesIn(code) };
});

/** Where the checks that a test has lost may have gone: into another test, a table or a helper. */
export class NewHomes {
  /** Spells code so that a symbol's old and new name are alike. */
  readonly spell: (code: string) => string;
  readonly #fresh: Lookup<string>;
  readonly #keys: Set<string>;
  readonly #helpers: string;
  readonly #helperNames: Set<string>;
  readonly #tables: Lookup<Test>;

  /** `fresh` are the checks that the change adds, and `tests` those that it adds or gives new code. */
  constructor(diff: Diff, fresh: readonly Expectation[], tests: readonly Test[]) {
    this.spell = withoutRenames(diff);
    this.#fresh = new Lookup(
      fresh.map(({ about, wants }) => `${about} ${wants}`),
      literalsOf,
    );
    this.#keys = new Set(fresh.map((expectation) => this.spell(keyOf(expectation))));
    this.#helpers = diff.files
      .map(({ after }) => (after?.role === 'test-support' && isHelper(after) ? after.changes : ''))
      .join('\n');
    this.#helperNames = new Set(this.#helpers.match(/(?<=\b(?:function|const|def|func|fn|void) )\w+/g));
    this.#tables = new Lookup(
      tests.filter((test) => this.#isDataDriven(test)),
      (test) => tableOf(test).values,
    );
  }

  hasCheck(old: Expectation): boolean {
    return this.#keys.has(this.spell(keyOf(old))) || this.#isTabled(old);
  }

  hasRow({ code }: Node): boolean {
    if (this.#tables.candidates(valuesIn(code)).some((test) => tableOf(test).code.includes(code))) return true;
    const literals = literalsOf(code);
    return literals.length > 0 && this.#fresh.candidates(literals).some((check) => hasLiterals(code, check));
  }

  #isDataDriven(test: Test): boolean {
    const { text } = test.node;
    if (test.tables.length > 0 || /\bfor\b|forEach|\bdynamicTest\(/.test(text)) return true;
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
    const words = called.flatMap((name) => name.match(/[A-Za-z]+/g) ?? []);
    const tables = wanted.length > 1 ? this.#tables.candidates(wanted).map(tableOf) : [];
    return tables.some(({ code, values }) => words.every((word) => code.includes(word)) && values.some(fits));
  }
}

/** Literals without their quotes, and split as `@CsvSource` splits them. An empty list or record is a value too. */
function valuesIn(code: string): string[] {
  return literalsOf(code.replace(/(?<![\w\])] )(\[ \]|\{ +\})(?= [,)}\]]|$)/g, '"empty"')).flatMap((literal) =>
    literal.replace(/^"|"$/g, '').split(/\s*,\s*/),
  );
}
