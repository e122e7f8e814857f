import type { Project } from '@pan/workflow';
import type { Item } from '@pan/workflow/focus';
import type { AutodevOptions } from '../options.ts';
import { type AutodevResult, runAutodev } from '../run.ts';
import { type Fate, fatesOf } from './next.ts';
import { type FocusOptions, focus, shelfOf } from './source.ts';

export interface FocusResult extends AutodevResult {
  /** Those that were taken up. One with no outcome is still in hand, and the next start goes on with it. */
  items: (Item & { outcome: Fate | null })[];
}

/** The unattended loop, with a scan of the project as its source of work. */
export async function runFocus(
  project: Project,
  options: Omit<AutodevOptions, 'source'> & FocusOptions,
): Promise<FocusResult> {
  const result = await runAutodev(project, { ...options, source: focus(options) });
  const items = [...fatesOf(result.units)].map(async ([id, fate]) => ({
    ...(await shelfOf(project).get(id)),
    outcome: fate ?? null,
  }));
  return { ...result, items: await Promise.all(items) };
}
