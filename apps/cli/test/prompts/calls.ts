import { parseInput } from '../../src/parse.ts';
import { verbs } from '../../src/verbs/index.ts';

const PLACEHOLDER = /^(?:[A-Z]+|<.*>|…|\.\.\.)$/;

/** The words of a call as a prompt writes it, with optional parts included and without what the shell takes. */
function wordsOf(call) {
  const words = call.replace(/ (?:\||>|&&|<<).*/, '').match(/(?:"[^"]*"|'[^']*'|<[^>]*>|\S)+/g);
  return words.slice(1).map((word) => word.replace(/^\[|\]$/g, '').replace(/^(["'])(.*)\1$/, '$2'));
}

export function verbOf(call) {
  const named = (count) => verbs.find(({ name }) => name === wordsOf(call).slice(0, count).join(' '));
  return named(2) ?? named(1);
}

/** Puts a call through the CLI's own parser. A verb's name alone is a mention, and needs no arguments. */
export function faultInCall(call) {
  const [verb, words] = [verbOf(call), wordsOf(call)];
  if (!verb) return PLACEHOLDER.test(words[0]) || words[0] === '--help' ? undefined : 'There is no such verb.';
  if (words.join(' ') === verb.name) return undefined;
  const filled = words.map((word, at) => {
    const choices = verb.flags?.[words[at - 1]?.slice(2)]?.choices;
    if (PLACEHOLDER.test(word)) return choices?.[0] ?? '1';
    return word.split('|').find((choice) => !choices?.includes(choice)) ?? choices[0];
  });
  try {
    parseInput(verb, filled);
  } catch (error) {
    return error.message;
  }
}
