import { rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Planning } from '@pan/planning';
import { hideFromGit, writeAtomic } from '@pan/store';
import { formatUsd } from '@pan/usage';
import { quoted } from '@pan/workflow/briefs';
import { confined, timestamp } from '../paths.ts';
import { type Pattern, patternsIn } from './patterns.ts';
import { type Place, placeOf } from './place.ts';
import { type Suggestion, suggestionsIn } from './suggestions.ts';

const KEPT_REPORTS = 10;

export interface Lessons {
  experiment: string | null;
  patterns: (Pattern & { suggestions: Suggestion[] })[];
  /** Suggestions for patterns that no record shows. They are never applied or promoted. */
  unfounded: Suggestion[];
  /** From the project's root. Null if there was nothing to report. */
  report: string | null;
}

/** Ranks what the records show, sets the optimizer's suggestions beside it, and writes that down. */
export async function learn(
  planning: Planning,
  { experiment, env }: { experiment?: string | undefined; env?: NodeJS.ProcessEnv } = {},
): Promise<Lessons> {
  const place = placeOf(planning, experiment);
  const suggestions = suggestionsIn(place);
  const patterns = (await patternsIn(place, env)).map((found) => ({
    ...found,
    suggestions: suggestions.filter(({ pattern }) => pattern === found.id),
  }));
  return {
    experiment: place.experiment,
    patterns,
    unfounded: suggestions.filter(({ pattern }) => !patterns.some(({ id }) => id === pattern)),
    report: patterns.length > 0 ? await writeReport(place, patterns) : null,
  };
}

/** A heading, and the lines under it. */
export function describePattern(pattern: Pattern & { suggestions?: Suggestion[] }): { title: string; text: string } {
  const { id, kind, summary, count, usd, agents, evidence, suggestions = [] } = pattern;
  const facts = [kind, count === 1 ? 'once' : `${count} times`, usd > 0 && formatUsd(usd), ...agents];
  const lines = [
    summary,
    ...evidence.map(({ source, detail }) => `- ${detail} [${source}]`),
    ...suggestions.flatMap(({ agent, rule, fix_in }) => [`Rule for ${agent}: ${rule}`, fix_in && `Fix in: ${fix_in}`]),
  ];
  return { title: `${id} (${facts.filter(Boolean).join(', ')})`, text: lines.filter(Boolean).join('\n') };
}

async function writeReport(
  { planning: { disk }, title, output }: Place,
  patterns: Lessons['patterns'],
): Promise<string> {
  const file = `${output}/report-${timestamp()}.md`;
  const sections = patterns.map((pattern) => quoted(describePattern(pattern)));
  hideFromGit(confined(disk.path(dirname(output)), basename(output)));
  await writeAtomic(disk.path(file), `${[`# Patterns in ${title}`, ...sections].join('\n\n')}\n`);
  const reports = disk.list(output).files.filter((name) => /^report-\d{8}T\d{6}\.md$/.test(name));
  for (const name of reports.slice(0, -KEPT_REPORTS)) rmSync(disk.path(`${output}/${name}`));
  return file;
}
