import { type GateContext, type Reason, testId, tests } from '@pan/gates';
import { type Item, idFor } from './item.ts';

export interface Suite {
  failing: Item[];
  /** Why the tests cannot be run, so that the gate would refuse whatever was done. */
  obstacle?: Reason | undefined;
}

/** What the tests say of the working tree. A flake is no item: nothing could show that it was mended. */
export async function readSuite(context: GateContext): Promise<Suite> {
  const { results } = await context.lab.head();
  const item = (ref: string, rest: Pick<Item, 'title' | 'file' | 'line' | 'detail'>): Item => ({
    id: idFor('test', ref),
    kind: 'test',
    category: 'stability',
    priority: 0,
    ref,
    ...rest,
  });
  const failing = [
    ...results.loadFailures.map(({ file, message }) =>
      item(file, { title: 'The tests do not load', file, detail: message }),
    ),
    ...results.with('failed').map((test) => {
      const { file, line, titles, failure } = test;
      return item(testId(test), { title: `"${titles.join(' > ')}" fails`, file, line, detail: failure?.message });
    }),
  ];
  if (failing.length > 0) return { failing };
  const { reasons = [] } = await tests().run(context);
  return { failing, obstacle: reasons.find(({ code }) => code === 'tests_not_run') };
}
