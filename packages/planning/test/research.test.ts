import { expect, test } from 'vitest';
import { checkResearch, lintResearch } from '../src/index.ts';
import { codes } from './tree.ts';

const questions = { file: 'q.md', text: '# Questions\n\n1. Which kiln?\n2. Which gas?\n' };
const table = (...rows) => ({
  file: 'r.md',
  text: ['| # | Question | Answer | Source | Confidence | Decision it settles |', '|-|-|-|-|-|-|', ...rows].join('\n'),
});
const FIRST = '| 1 | Kiln | Gas | kilns.md, 2031-05-01 | HIGH | kiln |';

test.each([
  ['| 2 | Gas | unknown — assume: propane | - | - | gas |', []],
  ['', ['error question_unanswered']],
  ['| 2 | Gas | unknown | - | - | gas |', ['error answer_incomplete']],
  ['| 2 | Gas | Propane | - | HIGH | gas |', ['error answer_incomplete']],
  ['| 2 | Gas | Propane | gas.md | sure | gas |', ['error answer_incomplete']],
  ['| 3 | Own | Idea | a.md | LOW | - |', ['error question_unanswered', 'warning answer_unasked']],
])('the second answer is %j', (row, expected) => {
  expect(codes(checkResearch(questions, table(FIRST, row)))).toEqual(expected);
});

test.each([
  ['- Clay shrinks · clay.md · 2031-01-01', []],
  ['- The latest version is 4.2.0 · changelog.md · 2031-04-20', []],
  ['- The latest version is 4.2.0 · changelog.md · 2031-01-01', ['error claim_stale']],
  ['- Gas is dear · list.md · checked_at: 2031-01-01 · pricing', ['error claim_stale']],
  ['- Clay shrinks · clay.md · 2029-01-01', ['error claim_stale']],
  ['- Clay shrinks · blog/2031-05-01/clay', ['error claim_undated']],
  ['- Clay shrinks · clay.md · 2032-01-01', ['error claim_undated']],
  ['- Clay shrinks · · 2031-05-01', ['error claim_unsourced']],
  [table(FIRST, '| 2 | Gas | unknown — assume: propane | - | - | - |').text, []],
  [table(FIRST.replace(', 2031-05-01', '')).text, ['error claim_undated']],
  ['Prose only', ['warning claims_missing']],
])('the claim %j', (text, expected) => {
  expect(codes(lintResearch({ file: 'r.md', text }, '2031-05-09'))).toEqual(expected);
});
