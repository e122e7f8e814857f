import { PanError } from '@pan/store';
import { addEntry, removeEntry, setFields } from '../state/entries.ts';
import { entriesOf, fieldsIn, LISTS, labelFor } from '../state/state.ts';
import { STATE_TEMPLATE } from '../state/template.ts';
import { entryText } from '../text/entry.ts';
import { outline } from '../text/outline.ts';
import { type KeptTable, putRow } from '../text/rows.ts';
import type { Planning } from '../tree/planning.ts';
import { applyEdit, type Edited, rewrite, rewriteOrCreate } from './change.ts';

function editState<T>(planning: Planning, result: T, edit: (text: string, file: string) => string): Promise<Edited<T>> {
  return applyEdit(planning, () => ({ steps: rewriteOrCreate(planning, 'state', STATE_TEMPLATE, edit), result }));
}

/** Changes `Label: value` lines, all or none. A label that the file does not have is an error: it is likely a typo. */
export async function updateState(
  planning: Planning,
  values: Record<string, string>,
): Promise<Edited<{ updated: string[] }>> {
  const lines = Object.entries(values).map(([field, value]) => [field, entryText(value, 'value')] as const);
  return editState(planning, { updated: Object.keys(values) }, (text, file) => {
    const fields = fieldsIn(outline(text, file));
    const labelled = lines.map(([field, line]) => [labelFor(fields, field, file).name, line]);
    return setFields(text, file, Object.fromEntries(labelled), 'Current Position');
  });
}

export async function addDecision(
  planning: Planning,
  { summary, rationale, phase }: { summary: string; rationale?: string; phase?: string },
): Promise<Edited<{ added: true; decision: string }>> {
  const prefix = phase ? `[Phase ${entryText(phase, 'phase')}]: ` : '';
  const entry = `${prefix}${entryText(summary, 'summary')}${rationale ? ` — ${entryText(rationale, 'rationale')}` : ''}`;
  return editState(planning, { added: true, decision: `- ${entry}` }, (text, file) =>
    addEntry(text, file, 'decisions', entry),
  );
}

export async function addBlocker(
  planning: Planning,
  description: string,
): Promise<Edited<{ added: true; blocker: string }>> {
  const blocker = entryText(description, 'blocker');
  return editState(planning, { added: true, blocker }, (text, file) => addEntry(text, file, 'blockers', blocker));
}

/** Removes the one blocker that `words` name. */
export async function resolveBlocker(
  planning: Planning,
  words: string,
): Promise<Edited<{ resolved: true; blocker: string }>> {
  const wanted = entryText(words, 'blocker').toLowerCase();
  return applyEdit(planning, () => {
    const file = planning.file('state');
    const blockers = file ? entriesOf(outline(planning.disk.read(file), file), LISTS.blockers) : [];
    const exact = blockers.find(({ text }) => text.toLowerCase() === wanted);
    const [match, ...others] = exact ? [exact] : blockers.filter(({ text }) => text.toLowerCase().includes(wanted));
    if (!match || others.length > 0) {
      throw new PanError('unknown_blocker', `${match ? 'Several blockers match' : 'No blocker matches'} "${words}".`, {
        fix:
          blockers.length > 0
            ? `Quote one of: ${blockers.map(({ text }) => `"${text}"`).join(', ')}.`
            : 'There are no blockers.',
        file,
      });
    }
    const steps = rewrite(planning, 'state', (text) => removeEntry(text, match, blockers.length === 1));
    return { steps, result: { resolved: true, blocker: match.text } };
  });
}

const METRICS: KeptTable = { title: 'Performance Metrics', headers: ['Plan', 'Duration', 'Tasks', 'Files'] };

export interface Metric {
  phase: string;
  plan: string;
  duration: string;
  tasks?: number;
  files?: number;
}

export async function recordMetric(planning: Planning, metric: Metric): Promise<Edited<{ recorded: true }>> {
  const { phase, plan, duration, tasks, files } = metric;
  const cells = [`Phase ${phase} P${plan}`, duration, `${tasks ?? '-'} tasks`, `${files ?? '-'} files`].map((cell) =>
    entryText(cell, 'metric'),
  );
  return editState(planning, { recorded: true }, (text, file) => putRow(text, file, METRICS, cells));
}

export async function recordSession(
  planning: Planning,
  { stoppedAt, resumeFile = 'None' }: { stoppedAt: string; resumeFile?: string },
): Promise<Edited<{ recorded: true; updated: string[] }>> {
  const values = {
    'Last session': new Date().toISOString(),
    'Stopped At': entryText(stoppedAt, 'place where work stopped'),
    'Resume File': entryText(resumeFile, 'resume file'),
  };
  return editState(planning, { recorded: true, updated: Object.keys(values) }, (text, file) =>
    setFields(text, file, values, 'Session Continuity'),
  );
}
