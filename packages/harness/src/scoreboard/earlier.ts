import { basename, join } from 'node:path';
import { readLog } from '../run/ledger.ts';
import { type Corpus, namesIn } from './corpus.ts';
import { entriesOf } from './entries.ts';
import type { CorpusLabel } from './label.ts';

/** How each defect fared in the log of the highest version in the corpus's `releases`. Empty before the first. */
export async function lastRelease({ folder }: Corpus): Promise<Map<string, CorpusLabel['earlier']>> {
  const releases = namesIn(join(folder, 'releases'))
    .filter((name) => name.endsWith('.json'))
    .map((name) => basename(name, '.json'));
  const release = releases.sort(new Intl.Collator('en', { numeric: true }).compare).at(-1);
  if (release === undefined) return new Map();
  const defects = entriesOf(await readLog(join(folder, 'releases', `${release}.json`))).filter(
    ({ label, flagged }) => label.tier === 'gates' && label.class && flagged !== undefined,
  );
  return new Map(defects.map(({ label, flagged }) => [label.subject, { release, caught: flagged === true }]));
}
