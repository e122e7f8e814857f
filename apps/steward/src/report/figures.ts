import { join } from 'node:path';
import { fromSchemaReport, tally } from '@pan/gates/mutation';
import { appendJsonl, fieldsIn, PanError, parseJsonl, readText } from '@pan/store';
import * as z from 'zod';

const HISTORY = 'weeks.jsonl';
const testRun = z.object({ numPassedTests: z.int(), numFailedTests: z.int() });

/** One week's measurements. What is absent was not measured, which is not the same as zero. */
export interface Figures {
  /** Its Monday, as `2027-01-04`. */
  week: string;
  passed?: number;
  failed?: number;
  /** Of the mutants: the percentage that some test reaches, and how many survive. */
  reached?: number;
  survivors?: number;
  /** The functions that libraries offer and no test names. */
  unnamed: string[];
}

export function weekOf(time: Date): string {
  const monday = new Date(time);
  monday.setUTCDate(time.getUTCDate() - ((time.getUTCDay() + 6) % 7));
  return monday.toISOString().slice(0, 10);
}

/** From the output of vitest's `json` reporter. */
export async function testFigures(file: string): Promise<Pick<Figures, 'passed' | 'failed'>> {
  const { data } = testRun.safeParse(fieldsIn(await needText(file)));
  if (data) return { passed: data.numPassedTests, failed: data.numFailedTests };
  throw new PanError('usage', `${file} is not a report of tests.`, { fix: 'Give what `--reporter=json` wrote.' });
}

/** From the output of `pan verify mutate --report`. */
export async function mutantFigures(file: string): Promise<Pick<Figures, 'reached' | 'survivors'>> {
  const { mutants } = fromSchemaReport(await needText(file), file);
  const { not_covered, no_compile, not_checked, survived } = tally(mutants);
  const known = mutants.length - no_compile - not_checked;
  return known === 0 ? {} : { reached: Math.round(100 * (1 - not_covered / known)), survivors: survived };
}

/** Adds this week's figures to what is known of it, and gives all weeks up to it, oldest first. */
export async function recordWeek(home: string, figures: Figures): Promise<Figures[]> {
  await appendJsonl(join(home, HISTORY), [figures]);
  const weeks = new Map<string, Figures>();
  for (const one of parseJsonl(await needText(join(home, HISTORY))).records as Figures[])
    if (one.week <= figures.week) weeks.set(one.week, { ...weeks.get(one.week), ...one });
  return [...weeks.values()].sort((a, b) => a.week.localeCompare(b.week));
}

async function needText(file: string): Promise<string> {
  const text = await readText(file);
  if (text === undefined) throw new PanError('usage', `There is no ${file}.`, { fix: 'Name a file that is there.' });
  return text;
}
