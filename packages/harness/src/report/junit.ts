import { stripVTControlCharacters } from 'node:util';
import { type Html, html as xml } from '@pan/page';
import type { Row } from '../score/rows.ts';
import { isAcceptable, type Score } from '../score/score.ts';
import * as words from './words.ts';

interface Case {
  suite: string;
  name: string;
  /** Undefined for a pass. */
  kind: 'failure' | 'error' | 'skipped' | undefined;
  message: string;
  text?: string;
}

// All that XML 1.0 has no way to write.
const UNWRITABLE = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

/** A case for each row, control and comparison, so that CI is red exactly when the run is. */
export function junitReport(score: Score): string {
  const { rows, controls, comparisons } = score;
  const cases: Case[] = [
    ...rows.flatMap((row) => casesOf(row, score)),
    ...controls.map(({ scenario, id, problem }): Case => {
      return {
        suite: scenario,
        name: `turns red under ${id}`,
        kind: problem ? 'failure' : undefined,
        message: problem ?? '',
      };
    }),
    ...comparisons.map((each): Case => {
      const [name, message] = [
        `${each.arm} against ${each.against}`,
        `${words.verdictOf(each)}: ${words.pairsOf(each)}`,
      ];
      return { suite: 'comparison', name, kind: isAcceptable(each) ? undefined : 'failure', message };
    }),
  ];
  const count = (kind: Case['kind']): number => cases.filter((each) => each.kind === kind).length;
  if (!score.ok && count('failure') + count('error') === 0) {
    cases.push({ suite: 'run', name: 'the run', kind: 'error', message: words.headline(score) });
  }
  const counts = xml`tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
  const document = xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
<testsuite name="pan harness" timestamp="${score.run.startedAt}" ${counts}>
${cases.map(caseXml)}</testsuite>
</testsuites>
`;
  return String(document).replace(UNWRITABLE, '');
}

function casesOf(row: Row, { comparisons, measureWith }: Score): Case[] {
  const { scenario: suite, rate, problems } = row;
  const measured: Case = {
    suite,
    name: `${words.nameOf(row)} (${words.MODELS[row.model]})`,
    kind: row.ok || comparisons.length > 0 ? undefined : row.counts.failed > 0 ? 'failure' : 'error',
    message: [words.resultOf(row), rate && `${words.passesOf(row)} passed, ${words.range(rate)}`]
      .filter(Boolean)
      .join(': '),
    text: problems.map((problem) => `${words.seedsOf(problem)}\n${problem.text}`).join('\n\n'),
  };
  if (!row.notMeasured) return [measured];
  const name = `${words.nameOf(row)} (${words.MODELS.live})`;
  const missing: Case = { suite, name, kind: 'skipped', message: `not measured: ${measureWith}` };
  return rate || !row.ok ? [measured, missing] : [missing];
}

function caseXml({ suite, name, kind, ...rest }: Case): Html {
  const [message, text] = [rest.message, rest.text ?? ''].map(stripVTControlCharacters);
  const inside = kind ? xml`<${kind} message="${message}">${text}</${kind}>` : xml`<system-out>${message}</system-out>`;
  return xml`<testcase classname="${suite}" name="${name}">${inside}</testcase>\n`;
}
