import { rmSync } from 'node:fs';
import { type Planning, today } from '@pan/planning';
import { PanError, readText, withLock, writeAtomic } from '@pan/store';
import { slugOf } from '../experiments/slug.ts';
import { patternsIn } from '../insight/patterns.ts';
import { allPlaces, type Place, placeOf } from '../insight/place.ts';
import { howToSuggest, suggestionsIn } from '../insight/suggestions.ts';
import { Citations } from '../memory/citations.ts';
import { confined } from '../paths.ts';
import { knownAgent, lessonText } from '../wording.ts';
import { isCheckoutOfPan, listPromoted, type Promoted, type Scope, shelfOf } from './shelves.ts';
import { withLearning, withoutLearning } from './topic.ts';

const PANS_SOURCE = /\b(?:packages|apps)\/[\w-]+\/(?:src|test|assets)\b|@pan\//;

export interface Promotion {
  pattern: string;
  /** By default, `internal`. */
  scope?: Scope | undefined;
  topic?: string | undefined;
  /** This and the next two are the optimizer's suggestion, unless they are given. */
  rule?: string | undefined;
  agents?: string[] | undefined;
  cites?: string[] | undefined;
  /** By default, the evidence comes from the project and from every harvest in it. */
  experiment?: string | undefined;
}

/** Makes a rule of a pattern. Its evidence is counted afresh from the records, and never taken from a report. */
export async function promote(
  planning: Planning,
  request: Promotion,
): Promise<Promoted & { ships: boolean; uncounted: string[]; caution?: string }> {
  const { scope = 'internal', experiment } = request;
  const [id, topic] = [idOf(request.pattern), slugOf(request.topic ?? 'general', 'topic')];
  const { places, refused } =
    experiment === undefined ? allPlaces(planning) : { places: [placeOf(planning, experiment)], refused: [] };
  const sightings = await Promise.all(
    places.map(async (place) => (await patternsIn(place)).flatMap((one) => (one.id === id ? { ...one, place } : []))),
  );
  const seen = sightings.flat();
  if (!seen[0]) {
    // The evidence may be in a harvest that cannot be read.
    if (refused[0]) throw refused[0];
    throw new PanError('no_evidence', `No record here shows a pattern ${id}, so there is no evidence for it.`, {
      fix: 'Take an id from `pan learn`, or from `pan learn --experiment <slug>`.',
    });
  }
  const suggested = seen.flatMap(({ place }) => suggestionsIn(place)).find(({ pattern }) => pattern === id);
  const rule = lessonText(
    request.rule ?? suggested?.rule ?? lacks(id, 'rule', "--rule '<what to do>'", seen[0].place),
    'rule',
  );
  const agents = request.agents?.flatMap((list) => list.split(',')) ?? (suggested ? [suggested.agent] : seen[0].agents);
  const learning = {
    id,
    summary: lessonText(seen[0].summary, 'summary'),
    rule,
    agents: agents.length > 0 ? agents.map(knownAgent) : lacks(id, 'agent', '--agent <name>', seen[0].place),
    // What the optimizer cited is about its own rule.
    cites: new Citations(planning.root).checked(request.cites ?? (request.rule ? [] : (suggested?.cites ?? []))),
    evidence: seen.map(({ count, place }) => `${count} on record in ${place.title}`).join('; '),
    promoted_at: today(),
  };

  const file = `${shelfOf(planning, scope)}/${topic}.md`;
  await withLock(planning.root, async () => {
    const earlier = listPromoted(planning).find((other) => other.id === id && !other.shipped);
    if (earlier) {
      const fix = `To change it, first run \`pan learn unpromote --pattern ${id}\`.`;
      throw new PanError('already_promoted', `${id} is in ${earlier.file} already.`, { fix });
    }
    const path = pathOf(planning, file);
    await writeAtomic(path, withLearning(await readText(path), topic, learning));
  });
  const ships = scope === 'universal' && isCheckoutOfPan(planning.root);
  const caution = "The rule names PAN's own source, which users do not have. It may belong in --scope internal.";
  return {
    ...learning,
    scope,
    topic,
    file,
    shipped: false,
    ships,
    uncounted: refused.map(({ message, fix }) => `${message} ${fix}`),
    ...(ships && PANS_SOURCE.test(rule) && { caution }),
  };
}

export function unpromote(planning: Planning, request: Pick<Promotion, 'pattern' | 'topic'>): Promise<Promoted> {
  const { pattern, topic } = request;
  return withLock(planning.root, async () => {
    const id = idOf(pattern);
    const found = listPromoted(planning).findLast((one) => one.id === id && one.topic === (topic ?? one.topic));
    if (!found || found.shipped) {
      const message = found ? `${id} came with PAN.` : `${id} is not promoted${topic ? ` under ${topic}` : ''}.`;
      throw new PanError('not_promoted', message, { fix: "`pan learn list-promoted` shows which are this project's." });
    }
    const path = pathOf(planning, found.file);
    const rest = withoutLearning(planning.disk.read(found.file), id);
    if (rest === undefined) rmSync(path);
    else await writeAtomic(path, rest);
    return found;
  });
}

/** The planning folder may itself be a link. */
function pathOf({ root, dir, folder }: Planning, file: string): string {
  return file.startsWith(`${folder}/`) ? confined(dir, file.slice(folder.length + 1)) : confined(root, file);
}

function idOf(typed: string): string {
  return `P-${typed.trim().toLowerCase().replace(/^p-/, '')}`;
}

function lacks(id: string, what: string, flag: string, place: Place): never {
  throw new PanError(`no_${what}`, `No ${what} has been suggested for ${id}.`, {
    fix: `Give ${flag}, or have the optimizer suggest one with ${howToSuggest(place)}.`,
  });
}
