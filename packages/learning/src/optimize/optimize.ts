import { mkdirSync, rmSync } from 'node:fs';
import type { Planning } from '@pan/planning';
import { PanError, withLock, writeAtomic } from '@pan/store';
import { groupBy } from '@pan/usage';
import { patternsIn } from '../insight/patterns.ts';
import { placeOf } from '../insight/place.ts';
import { howToSuggest, suggestionsFile, suggestionsIn } from '../insight/suggestions.ts';
import { lineOf, withLines } from '../memory/log.ts';
import { isSame, Memory } from '../memory/store.ts';
import { knownAgent } from '../wording.ts';
import { type Application, applications, type Change, hashOf, note } from './journal.ts';

export interface Applied extends Omit<Application, 'changes'> {
  changes: (Omit<Change, 'original'> & { file: string })[];
}

/** Adds the optimizer's suggestions to the agents' memory, all or none. It can write nothing else. Null if none is new. */
export async function applySuggestions(planning: Planning, experiment?: string): Promise<Applied | null> {
  const place = placeOf(planning, experiment);
  const [suggestions, file] = [suggestionsIn(place), suggestionsFile(place)];
  if (suggestions.length === 0)
    throw new PanError('no_suggestions', `${file} suggests nothing yet.`, {
      fix: `Run ${howToSuggest(place)}, which writes the suggestions. \`pan learn\` only ranks the patterns.`,
    });
  const shown = (await patternsIn(place)).map(({ id }) => id);
  const lessons = suggestions.map(({ pattern, agent, rule, cites }) => {
    if (!shown.includes(pattern))
      throw new PanError('no_evidence', `No record shows ${pattern}.`, { fix: 'Remove that suggestion.', file });
    const lesson = { text: rule, cites, evidence: `pattern ${pattern}` };
    return { pattern, agent, entry: new Memory(planning, knownAgent(agent)).entryFor(lesson) };
  });

  mkdirSync(planning.dir, { recursive: true });
  return withLock(planning.dir, async () => {
    const writes = [...groupBy(lessons, ({ agent }) => agent)].flatMap(([agent, own]) => {
      const memory = new Memory(planning, agent);
      const [original, known] = [memory.text(), memory.entries()];
      const fresh = own.filter(({ entry }) => !known.some((other) => isSame(entry, other)));
      const text = withLines(original, agent, [...new Set(fresh.map(({ entry }) => lineOf(entry)))]);
      const hashes = { before: original === undefined ? null : hashOf(original), after: hashOf(text) };
      const change = { agent, patterns: fresh.map(({ pattern }) => pattern), ...hashes, original: original ?? null };
      return fresh.length > 0 ? { path: memory.path(), text, change } : [];
    });
    if (writes.length === 0) return null;
    const id = `A-${(await applications(planning)).length + 1}`;
    const line = { id, at: new Date().toISOString(), changes: writes.map(({ change }) => change) };
    // First, so that a revert can finish off what a crash leaves half done.
    await note(planning, line);
    for (const { path, text } of writes) await writeAtomic(path, text);
    return shownAs(planning, { ...line, reverted: false });
  });
}

/** Takes an application back, by default the latest, unless one of its files has changed since. */
export function revertApplied(planning: Planning, id?: string): Promise<Applied> {
  return withLock(planning.dir, async () => {
    const found = (await applications(planning)).findLast((one) => !one.reverted && one.id === (id ?? one.id));
    if (!found) {
      const message = id ? `${id} is not applied.` : 'Nothing is applied.';
      throw new PanError('not_applied', message, { fix: '`pan optimize list` shows what is.' });
    }
    const writes = found.changes.map(({ agent, before, after, original }) => {
      const memory = new Memory(planning, agent);
      const text = memory.text();
      if (![before, after].includes(text === undefined ? null : hashOf(text))) {
        throw new PanError(
          'changed_since',
          `${memory.file} has changed since ${found.id}, and a revert would lose that.`,
          {
            fix: 'Revert whatever was applied later first, or take the entries out by hand.',
          },
        );
      }
      return { path: memory.path(), original };
    });
    for (const { path, original } of writes) {
      if (original === null) rmSync(path, { force: true });
      else await writeAtomic(path, original);
    }
    await note(planning, { reverts: found.id, at: new Date().toISOString() });
    return shownAs(planning, { ...found, reverted: true });
  });
}

export async function listApplied(planning: Planning): Promise<Applied[]> {
  return (await applications(planning)).map((one) => shownAs(planning, one));
}

function shownAs(planning: Planning, { changes, ...rest }: Application): Applied {
  const shown = changes.map(({ original: _, ...change }) => ({
    file: new Memory(planning, change.agent).file,
    ...change,
  }));
  return { ...rest, changes: shown };
}
