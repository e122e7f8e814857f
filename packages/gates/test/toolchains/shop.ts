import { createProject, fingerprint } from '@pan/fixtures';
import { expect } from 'vitest';
import { verdictOn } from '../check/library.ts';

/** A function of `n` and its test. `first` are statements ahead of the result. */
export const feature = (name, result, tests = [], first = []) => ({ name, result, tests, first });

/** `name(n)` is `n * factor`, and a test pins that. `result` may say otherwise. */
export const pinned = (say, name, factor, result = `n * ${factor}`) =>
  feature(name, result, [say.test(name, [say.equal(`${name}(3)`, 3 * factor)])]);

/** The files of one module and its tests. */
export function moduleOf(say, name, features) {
  const tests = features.flatMap((one) => one.tests);
  return say.module(name, {
    functions: features.map((one) => say.function(one.name, one.first, one.result)),
    used: features.map((one) => one.name).filter((symbol) => new RegExp(`\\b${symbol}\\(`).test(tests.join())),
    tests,
  });
}

/** The module `cart`, with `price` ahead of these features. */
export const cart = (say, ...features) => moduleOf(say, 'cart', [pinned(say, 'price', 2), ...features]);

/** Three modules. */
export const shopFiles = (say, ...features) => ({
  ...cart(say, ...features),
  ...moduleOf(say, 'tax', [pinned(say, 'tax', 3)]),
  ...moduleOf(say, 'fees', [pinned(say, 'fees', 4)]),
});

export const shop = (say, ...features) => createProject(say.toolchain, shopFiles(say, ...features));

/** Checks the project, and that doing so leaves every file as it was. */
export async function judged(project, options) {
  const before = fingerprint(project.root);
  const verdict = await verdictOn(project, options);
  expect(fingerprint(project.root)).toBe(before);
  return verdict;
}

/** The features whose tests these reasons are about. */
export const named = (reasons, ...codes) =>
  reasons
    .filter((reason) => codes.includes(reason.code))
    .map(({ test = '', message }) => /::.*test[_ ]?([a-z]+)$/i.exec(test)?.[1].toLowerCase() ?? message)
    .sort();

/** An intent of one plan, which may touch any file. */
export const planned = (plan) => ({
  plans: [
    {
      file: 'plan.md',
      type: 'execute',
      files: ['.'],
      changesBehaviour: [],
      truths: [],
      artifacts: [],
      keyLinks: [],
      ...plan,
    },
  ],
});
