import { expect, test } from 'vitest';
import {
  comparePhaseIds,
  coreFileKind,
  normalisePhaseId,
  padPhaseId,
  phaseFileKind,
  phaseOfDirectory,
  slugify,
} from '../src/index.ts';

test('3.1 and 03.1 are one phase, and 4.10 is not 4.1', () => {
  expect(['03.1', ' 3.01 ', 'Phase 3.1', '4.10', '12a', '00', 'x'].map(normalisePhaseId)).toEqual([
    '3.1',
    '3.1',
    '3.1',
    '4.10',
    '12A',
    '0',
    undefined,
  ]);
  expect(['3.1', '12', '100'].map(padPhaseId)).toEqual(['03.1', '12', '100']);
  const ordered = ['0', '4', '4.1', '4.1.1', '4.5', '4.10', '4.75', '4A', '10'];
  expect(ordered.toReversed().sort(comparePhaseIds)).toEqual(ordered);
});

test.each([
  ['04-glazing', '4'],
  ['4.2-x', '4.2'],
  ['KILN-04-glazing', '4'],
  ['phase-2', '2'],
  ['04', '4'],
  ['W1-cleanup', undefined],
  ['_archive', undefined],
])('the folder %s is phase %s', (name, id) => {
  expect(phaseOfDirectory(name)).toBe(id);
});

test.each([
  ['04-01-PLAN.md', 'plan', '04-01'],
  ['4-1-plan.md', 'plan', '04-01'],
  ['04-00-PLAN.md', 'plan', '04-00'],
  ['04-PLAN-01.md', 'plan', '04-01'],
  ['04-02b-PLAN.md', 'plan', '04-02b'],
  ['04-01-api-PLAN.md', 'plan', '04-01'],
  ['04-plan1-PLAN.md', 'plan', '04-01'],
  ['04-FIXES-PLAN.md', 'plan', '04-fixes'],
  ['04-PLAN.md', 'plan', '04'],
  ['PHASE_4_PLAN.md', 'plan', '04'],
  ['04-01-summary.md', 'summary', '04-01'],
  ['04-SUMMARY.md', 'summary', '04'],
  ['04-PLAN-01-SUMMARY.md', 'summary', '04-01'],
  ['04-SUMMARY-01.md', 'summary', '04-01'],
  ['VERIFICATION.md', 'verification', undefined],
  ['04-VERIFICATION-2.md', 'verification', undefined],
  ['04-glazing-VERIFICATION.md', 'verification', undefined],
  ['04-CONTEXT.md', 'context', undefined],
  ['04-research-questions.md', 'research-questions', undefined],
])('%s is a %s', (name, kind, planId) => {
  expect(phaseFileKind(name, '4')).toEqual({ kind, planId });
});

test.each([
  '04-PLAN-CHECK.md',
  'PHASE-SUMMARY.md',
  '04-PLAN-SUMMARY.md',
  'CLEANUP-PLAN.md',
  '._04-01-PLAN.md',
  '04-01-PLAN.md.bak',
])('%s only looks like a phase file', (name) => {
  expect(phaseFileKind(name, '4')).toBeUndefined();
});

test('core files are known in either case', () => {
  expect(['ROADMAP.md', 'state.md', 'config.json', 'v1.0-ROADMAP.md'].map(coreFileKind)).toEqual([
    'roadmap',
    'state',
    'config',
    undefined,
  ]);
});

test('a slug keeps the letters of a name and nothing that a path could act on', () => {
  expect(['Prüfung & Café', '../../etc', '釉薬 が'].map(slugify)).toEqual(['prufung-cafe', 'etc', '釉薬-が']);
});
