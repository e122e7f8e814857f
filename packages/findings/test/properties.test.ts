import { PanError } from '@pan/store';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLedger } from '../src/index.ts';
import { parseVerdict } from '../src/verdict/index.ts';
import { LAST_ITEM, project } from './project.ts';

const holds = (property, numRuns = 150) => fc.assert(property, { seed: 6, numRuns });

const SCRAPS = ['a', 'é', ' ', ': ', ', ', ' #', '`', '"', "'", '{', '}', '[', ']', '- ', '? ', '*a', '&a', '|', '\\d'];
const scraps = (...more) => fc.array(fc.constantFrom(...SCRAPS, ...more), { maxLength: 8 }).map((all) => all.join(''));
const report = (findings) =>
  `# Review\n\`\`\`pan-verdict\nagent: r\nverdict: needs_fixes\nfindings:\n${findings}\n\`\`\`\n`;

function verdictIn(text) {
  try {
    return parseVerdict(text, 'review.md');
  } catch (error) {
    if (error instanceof PanError) return undefined;
    throw error;
  }
}

test('a damaged report is refused, or still asks for fixes', () => {
  const sound = report(
    '  - class: logic\n    severity: high\n    summary: a\n  - { class: b, severity: low, summary: c }',
  );
  const damage = fc.tuple(fc.nat(sound.length), fc.nat(8), scraps('\n', '\t', '```', '\n---\n'));
  holds(
    fc.property(fc.array(damage, { maxLength: 3 }), (edits) => {
      const text = edits.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), sound);
      expect(['needs_fixes', undefined]).toContain(verdictIn(text)?.verdict);
    }),
  );
});

test.each([
  ['quoted', (summary) => `  - { class: a, severity: low, summary: ${JSON.stringify(summary)} }`],
  ['bare', (summary) => `  - class: a\n    summary: ${summary}\n    severity: low`],
  ['bare in braces', (summary) => `  - { class: a, summary: ${summary}, severity: low }`],
])('a summary that is %s is read whole', (_, finding) => {
  holds(
    fc.property(scraps(), (middle) => {
      expect(verdictIn(report(finding(`x${middle}x`)))?.findings).toMatchObject([{ summary: `x${middle}x` }]);
    }),
  );
});

test('no value in a line of the ledger stops the next report from being recorded', async () => {
  const shop = project();
  await shop.record([LAST_ITEM]);
  const events = await readLedger(shop.root);
  const fields = [...new Set(events.flatMap(Object.keys)), 'also', 'key', 'downgraded'].filter((name) => name !== 'v');
  await holds(
    fc.asyncProperty(fc.constantFrom(...fields), fc.jsonValue({ maxDepth: 2 }), async (field, value) => {
      shop.write({ 'findings.jsonl': events.map((event) => JSON.stringify({ ...event, [field]: value })).join('\n') });
      expect((await shop.record([{ ...LAST_ITEM, summary: 'One item stays' }])).verdict).toBe('needs_fixes');
    }),
    40,
  );
});
