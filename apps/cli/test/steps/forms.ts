import { panJson } from '../pan.ts';

/** Writes a document as an agent would: from its template, with each blank replaced. */
export async function writeForm(project, args, answers = {}, edit = (text) => text) {
  const { json } = await panJson(project.root, ['template', ...args.split(' ')]);
  const text = edit(json.text.replace(/\[\[([^[\]]+)\]\]/g, (_, blank) => answers[blank] ?? 'None'));
  project.write({ [json.file]: text });
  return json.file;
}

/** Runs a verb. Words are split at spaces, and those after the first argument are passed as they are. */
export async function ask(project, line, ...words) {
  const { exitCode, json } = await panJson(project.root, [...line.split(' '), ...words]);
  return { exitCode, ...json };
}

export const codes = ({ reasons }) => [...new Set(reasons.map(({ code }) => code))].sort();

export const CLEAR_PLAN = {
  'source file': 'src/cart.js',
  'calling file': 'test/clear.test.js',
  'test file': 'test/clear.test.js',
  'test name': 'clearing empties the cart',
  'name of the test that catches it': 'clearing empties the cart',
  'test command': 'node --test',
  'What wrong work makes it fail': 'The cart keeps a line',
  symbol: 'clear',
};

export const CLEAR_SUMMARY = {
  'new file': 'test/clear.test.js',
  'changed file': 'src/cart.js',
  'low, medium or high': 'low',
};
