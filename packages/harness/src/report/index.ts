import { PanError } from '@pan/store';
import type { Score } from '../score/score.ts';
import { htmlReport } from './html.ts';
import { junitReport } from './junit.ts';
import { textReport } from './text.ts';

const FORMATS = { text: textReport, junit: junitReport, html: htmlReport };

export function renderReport(score: Score, format: keyof typeof FORMATS = 'text'): string {
  if (Object.hasOwn(FORMATS, format)) return FORMATS[format](score);
  throw new PanError('usage', `There is no report format ${JSON.stringify(format)}.`, {
    fix: `Choose from: ${Object.keys(FORMATS).join(', ')}.`,
  });
}
