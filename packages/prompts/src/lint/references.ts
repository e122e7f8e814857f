import { callsIn, code, flagsIn, prose } from './markdown.ts';
import type { Rule } from './rule.ts';

export const calls: Rule = function* ({ body }, { faultInCall }) {
  for (const call of callsIn(body)) {
    const fault = faultInCall(call);
    if (fault) yield `\`${call}\`: ${fault}`;
  }
};

export const commands: Rule = function* ({ body }, world) {
  const find = (name?: string): { usage?: string } | undefined => world.commands.find((one) => one.name === name);
  for (const [, name] of body.matchAll(/\{\{command (.*?)\}\}/g)) if (!find(name)) yield `There is no command ${name}.`;
  for (const span of code(body)) {
    const name = /^\{\{command (.*?)\}\}/.exec(span)?.[1];
    const command = find(name);
    for (const flag of flagsIn(span))
      if (command && !flagsIn(command.usage ?? '').includes(flag)) yield `The command ${name} takes no ${flag}.`;
  }
};

const UNTYPED =
  /\b(?:start|spawn|launch)(?: (?:a|an|one|the|another|fresh|new))* (?:(?:sub-?)?agents?\b|`?pan-[\w-]+)/i;

export const spawns: Rule = function* ({ body }, { agents }) {
  for (const [, name] of body.matchAll(/\{\{agent (.*?)\}\}/g))
    if (!agents.some((agent) => agent.name === name)) yield `There is no agent ${name}.`;
  const paragraphs = prose(body).split('\n');
  const untyped = paragraphs.flatMap((text) => (text.includes('{{agent ') ? [] : (UNTYPED.exec(text) ?? [])));
  for (const words of [...untyped, ...(body.match(/general-purpose/g) ?? [])])
    yield `"${words}" would get neither an agent's tools nor its model. Name it with {{agent NAME}}.`;
};
