import { LAST_ITEM, project } from './project.ts';

export const wordingsOf = (corpus) => Object.values(corpus).flatMap((bugs) => bugs.map(([, ...wordings]) => wordings));

const CITING = {
  quotes: (line, code) => ({ line, evidence: code }),
  lines: (line) => ({ line, evidence: undefined }),
  nothing: () => ({ line: undefined, evidence: undefined }),
};

/**
 * Reports every bug five times, each time in other words and with the code a line further down. Returns the wordings
 * of each finding.
 */
export async function retell(corpus, citing = 'quotes') {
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
    await shop.record(claims);
  }
  return (await shop.list()).map(({ sightings }) => sightings.map(({ summary }) => summary));
}
