import { LAST_ITEM, project } from './project.ts';

export const wordingsOf = (corpus) => Object.values(corpus).flatMap((bugs) => bugs.map(([, ...wordings]) => wordings));

const CITING = {
  quotes: (line, code) => ({ line, evidence: code }),
  lines: (line) => ({ line, evidence: undefined }),
  neither: () => ({ line: undefined, evidence: undefined }),
};

/**
 * Reports every bug five times, each time in other words and with the code a line further down. Returns the wordings
 * of each finding. With `singly`, each report holds one bug.
 */
export async function retell(corpus, citing = 'quotes', singly = false) {
  const shop = project({});
  const entries = Object.entries(corpus);
  for (const round of [0, 1, 2, 3, 4]) {
    const bodies = entries.flatMap(([symbol, bugs]) => [
      `function ${symbol}() {`,
      ...new Set(bugs.map(([code]) => code)),
    ]);
    const lines = [...Array(round).fill(''), ...bodies];
    shop.write({ 'a.js': lines.join('\n') });
    const claims = entries.flatMap(([symbol, bugs]) =>
      bugs.map(([code, ...wordings]) => ({
        ...LAST_ITEM,
        file: 'a.js',
        symbol,
        summary: wordings[round],
        ...CITING[citing](lines.indexOf(code) + 1, code),
      })),
    );
    if (round % 2) claims.reverse();
    for (const report of singly ? claims.map((claim) => [claim]) : [claims]) await shop.record(report);
  }
  return (await shop.list()).map(({ sightings }) => sightings.map(({ summary }) => summary));
}

/** The findings that hold wordings of more than one bug. */
export function mixedIn(findings, corpus) {
  const bugs = wordingsOf(corpus);
  return findings.filter((wordings) => !bugs.some((bug) => wordings.every((wording) => bug.includes(wording))));
}
