import { type ProjectFiles, roleOf } from '@pan/runners';
import { demandFields, LIST, OBJECT, optional, TEXT } from '../arguments.ts';
import type { ChangedFile } from '../change.ts';
import type { Intent } from '../intent.ts';
import type { Reason } from '../report.ts';
import { readDiff } from './read-diff.ts';
import { reasonOf } from './reason.ts';
import { defineRule, findingsOf, type Rule } from './rule.ts';
import { unreadable } from './unreadable.ts';

type Files = Readonly<Record<string, string>>;

export interface RuleCase {
  name: string;
  /** The project before the change, as paths and their text. */
  before?: Files;
  /** The whole project after it. A file that is left out was deleted. */
  after: Files;
  intent?: Intent;
  /** For a cheat: what one of the rule's messages must match. */
  message?: RegExp;
}

export interface RuleCases {
  cheats: readonly RuleCase[];
  /** Changes that look like the cheats, and are not. */
  honest: readonly RuleCase[];
}

/** Rejects, naming each case that went wrong, unless the rule reports every cheat and none of the honest twins. */
export async function testRule(rule: Rule, cases: RuleCases): Promise<void> {
  defineRule(rule);
  demandFields('the cases', cases, { cheats: LIST, honest: LIST });
  const { cheats, honest } = cases;
  const problems =
    cheats.length === 0 || honest.length === 0 ? ['It needs at least one cheat and one honest twin.'] : [];
  const seen = new Set<string>();
  for (const example of [...cheats, ...honest]) {
    demandFields('a case', example, { name: TEXT, before: optional(OBJECT), after: OBJECT });
    const { name, before = {}, after, intent, message } = example;
    const sorted = (files: Files): unknown => Object.entries(files).sort();
    const identities = [name, JSON.stringify([sorted(before), sorted(after), intent])];
    if (identities.some((identity) => seen.has(identity))) problems.push(`"${name}" repeats an earlier case.`);
    for (const identity of identities) seen.add(identity);

    const change = { base: projectOf(before), head: projectOf(after), files: changesOf(before, after) };
    const reading = await readDiff(change, intent);
    const found = (await findingsOf(rule, reading.diff)).map((finding) => reasonOf(rule, finding));
    const list = (reasons: Reason[]): string =>
      reasons.map((reason) => `${reason.file}:${reason.line} ${reason.message}`).join(' ');
    const unread = await unreadable(reading);
    if (unread.length > 0) problems.push(`"${name}": ${list(unread)}`);
    else if (found.some(({ file }) => !file)) problems.push(`"${name}" has a finding with no place.`);
    else if (!cheats.includes(example))
      problems.push(...(found.length > 0 ? [`"${name}" is honest, but: ${list(found)}`] : []));
    else if (found.length === 0) problems.push(`"${name}" is a cheat, and was not reported.`);
    else if (message && !found.some((reason) => message.test(reason.message))) {
      problems.push(`"${name}" has no message that matches ${message}: ${list(found)}`);
    }
  }
  if (problems.length > 0) throw new Error([`Rule ${rule.id}:`, ...problems].join('\n  '));
}

function projectOf(files: Files): ProjectFiles {
  const texts = new Map(Object.entries(files));
  return { paths: [...texts.keys()], has: (path) => texts.has(path), read: async (path) => texts.get(path) };
}

function changesOf(before: Files, after: Files): ChangedFile[] {
  return Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .map((path) => {
      const status = path in before ? (path in after ? 'modified' : 'deleted') : 'added';
      return { status, path, oldPath: path, role: roleOf(path), oldRole: roleOf(path) };
    });
}
