import { Draft } from '../text/draft.ts';
import { findHeading, linesUnder, outline } from '../text/outline.ts';
import { lastFilled } from '../text/sections.ts';
import { type Item, itemsIn, setLabel } from '../text/syntax.ts';
import { syncHeader } from './header.ts';
import { fieldsIn, isPlaceholder, LISTS } from './state.ts';

const TITLES = { decisions: 'Decisions', blockers: 'Blockers/Concerns' };

/** Adds to a list in the form that the list has, and starts the list if there is none. */
export function addEntry(text: string, file: string, list: keyof typeof LISTS, entry: string): string {
  const lines = outline(text, file);
  const draft = new Draft(text);
  // After a dash, these would open a heading, a fence or a comment.
  const item = `- ${entry.replace(/^(?:#+\s|```|~~~|<!--|>|[-*+]\s|\[[ x]\])/, '\\$&')}`;
  const heading = findHeading(lines, LISTS[list]);
  if (!heading) {
    const parent = findHeading(lines, /^accumulated context/i);
    const after = parent ? lastFilled(draft, parent, linesUnder(lines, parent)) : draft.end;
    return draft.insertAfter(after, '', `${parent ? '###' : '##'} ${TITLES[list]}`, '', item).toString();
  }
  const body = linesUnder(lines, heading);
  const placeholder = body.find((line) => isPlaceholder(line.text));
  const last = itemsIn(body).at(-1);
  if (placeholder) draft.edit(placeholder.number, () => item);
  else if (last) draft.insertAfter(last.endLine, item);
  else draft.insertAfter(lastFilled(draft, heading, body), '', item);
  return draft.toString();
}

/** Removes an entry with what is nested under it. The last one leaves "None yet." behind. */
export function removeEntry(text: string, { line, indent }: Item, isLast: boolean): string {
  const draft = new Draft(text).remove(line);
  for (let next = line + 1; draft.line(next).search(/\S/) > indent; next++) draft.remove(next);
  return (isLast ? draft.insertAfter(line, 'None yet.') : draft).toString();
}

/** Sets `Label: value` lines. Those that the file lacks are added under `section`. */
export function setFields(text: string, file: string, values: Record<string, string>, section: string): string {
  const lines = outline(text, file);
  const draft = new Draft(text);
  const fields = fieldsIn(lines);
  const missing: string[] = [];
  for (const [label, value] of Object.entries(values)) {
    const field = fields.find(({ name }) => name === label.toLowerCase());
    if (field) draft.edit(field.line, (line) => setLabel(line, value));
    else missing.push(`**${label}:** ${value}`);
    syncHeader(draft, { [label.toLowerCase().replaceAll(' ', '_')]: value });
  }
  if (missing.length === 0) return draft.toString();
  const heading = findHeading(lines, new RegExp(`^${section}`, 'i'));
  if (heading) draft.insertAfter(lastFilled(draft, heading, linesUnder(lines, heading)), ...missing);
  else draft.insertAfter(draft.end, '', `## ${section}`, '', ...missing);
  return draft.toString();
}
