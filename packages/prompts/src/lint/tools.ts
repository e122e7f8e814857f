import type { Capability } from '../prompt.ts';
import { fences, prose } from './markdown.ts';
import { isAgent, type Rule } from './rule.ts';

/** The words with which a prompt asks for each capability. */
const SIGNS: Record<Capability, RegExp> = {
  read: /\bRead /,
  write: /\bWrite (?!no)/,
  edit: /\bEdit (?!no)/,
  shell: /`(?:pan|git) /,
  'web-search': /\bsearch(?:es|ing)? the web\b|\bweb search/i,
  'web-fetch': /\bfetch\w* (?:\w+ ){0,2}(?:pages?|docs|documentation|URLs?)\b/i,
  spawn: /\{\{agent /,
};

export const granted: Rule = function* (prompt) {
  if (!isAgent(prompt)) return;
  for (const [capability, sign] of Object.entries(SIGNS) as [Capability, RegExp][]) {
    const words = sign.exec(prose(prompt.body))?.[0].trim();
    if (words && !prompt.capabilities?.includes(capability)) yield `It says "${words}" and lacks ${capability}.`;
  }
};

// What the narrowest host's tool for questions takes.
const MOST_QUESTIONS = 4;
const MOST_OPTIONS = 4;

export const questions: Rule = function* (prompt) {
  for (const { lines } of fences(prompt.body).filter(({ language }) => language === 'ask')) {
    if (isAgent(prompt)) yield 'An agent cannot reach the user. Have it return the question.';
    if (lines.length > MOST_QUESTIONS) yield `A block asks at most ${MOST_QUESTIONS} questions, not ${lines.length}.`;
    for (const line of lines) {
      const options = /^- .+ \[(.+)\]$/.exec(line)?.[1]?.split('|').length ?? 0;
      if (options < 2 || options > MOST_OPTIONS) yield `"${line}" needs 2 to ${MOST_OPTIONS} options, as [a | b].`;
    }
  }
};
