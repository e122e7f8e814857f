import { defineRule } from '../../integrity/rule.ts';
import type { Version } from '../../integrity/version.ts';

const RUST_EXAMPLE = /^[ \t]*\/\/[/!] ?```(.*)\n((?:[ \t]*\/\/[/!](?! ?```).*\n)*)[ \t]*\/\/[/!] ?```/gm;
const PYTHON_EXAMPLE = /^[ \t]*>>> (.*?)[ \t]*(#\s*doctest:.*)?$/gm;

export const disabledDoctest = defineRule({
  id: 'disabled-doctest',
  summary: 'An example in the documentation that ran as a test no longer does.',
  level: 'unplanned',
  fix: 'Let the example run, and make it pass.',
  check: ({ files }) =>
    files.flatMap(({ before, after }) => {
      if (!before || !after || !/```|>>>/.test(after.changes)) return [];
      const old = examplesOf(before);
      const stopped = examplesOf(after).filter(
        ({ code, runs }) =>
          !runs && old.some((other) => other.code === code) && old.every((other) => other.code !== code || other.runs),
      );
      return stopped.map(({ offset }) => ({
        message: 'This example no longer runs as a test.',
        after: after.place(offset),
      }));
    }),
});

function examplesOf({ text, language }: Version): { code: string; runs: boolean; offset: number }[] {
  if (language?.name === 'rust') {
    return [...text.matchAll(RUST_EXAMPLE)].map(({ 1: info = '', 2: code = '', index }) => ({
      code,
      runs: !/no_run|ignore|text|compile_fail|should_panic/.test(info),
      offset: index,
    }));
  }
  const examples = language?.name === 'python' ? [...text.matchAll(PYTHON_EXAMPLE)] : [];
  return examples.map(({ 1: code = '', 2: options = '', index }) => ({
    code,
    runs: !options.includes('+SKIP'),
    offset: index,
  }));
}
