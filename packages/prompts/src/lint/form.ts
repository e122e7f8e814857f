import { CAPABILITIES, GROUPS } from '../prompt.ts';
import { fences, flagsIn, prose } from './markdown.ts';
import { isAgent, type Rule } from './rule.ts';

// Some hosts put every description into every request.
const LONGEST_DESCRIPTION = 160;

export const frontmatter: Rule = function* (prompt) {
  const known = ['name', 'body', 'description', ...(isAgent(prompt) ? ['capabilities'] : ['group', 'usage'])];
  for (const key of Object.keys(prompt)) if (!known.includes(key)) yield `Nothing reads the key ${key}.`;
  if (!prompt.description || prompt.description.length > LONGEST_DESCRIPTION)
    yield `It needs a description of at most ${LONGEST_DESCRIPTION} characters.`;
  if (isAgent(prompt)) {
    if (!prompt.capabilities?.every((one) => CAPABILITIES.includes(one)))
      yield `Its capabilities come from ${CAPABILITIES.join(', ')}.`;
  } else if (!Object.hasOwn(GROUPS, prompt.group)) yield `Its group is one of ${Object.keys(GROUPS).join(', ')}.`;
};

export const usage: Rule = function* (prompt) {
  const hint = (!isAgent(prompt) && prompt.usage) || '';
  if (prompt.body.split('{{arguments}}').length - 1 !== (hint ? 1 : 0))
    yield 'A command with a usage has {{arguments}} once, and no other prompt has it.';
  const explained = flagsIn(prompt.body);
  for (const flag of flagsIn(hint)) if (!explained.includes(flag)) yield `It offers ${flag} and never acts on it.`;
};

const NOT_CODE = ['markdown', 'yaml', 'text', 'json', 'sh', 'ask', 'pan-verdict'];

export const noSource: Rule = function* ({ body }) {
  for (const { language } of fences(body))
    if (!NOT_CODE.includes(language)) yield `A block is one of ${NOT_CODE.join(', ')}, not "${language}".`;
  for (const [path] of body.matchAll(/(?<=^|\s)@\S+/g)) yield `A host would put a file in place of ${path}.`;
};

export const hostNeutral: Rule = function* ({ body }) {
  const words = /\b(?:claude(?!\.md)|codex|gemini(?!\.md)|copilot|opencode)\b|\/pan[:-]|\$(?:ARGUMENTS|\d)|!`|!\{/gi;
  const tools = /\b(?:AskUserQuestion|WebSearch|WebFetch|TodoWrite|(?:Task|Bash|Read|Write|Edit) tool)\b/g;
  for (const [word] of [...body.matchAll(words), ...body.matchAll(tools)]) yield `"${word}" belongs to one host.`;
};

export const calm: Rule = function* ({ body }) {
  for (const [word] of prose(body).matchAll(/(?<!`)\b(?:MUST|NEVER|ALWAYS|CRITICAL|IMPORTANT|NOT)\b/g))
    yield `Give the reason for the rule in place of ${word}.`;
};
