import { describe, expect, test } from 'vitest';
import { lintRequirements, parsePlan, parseRequirements, parseRoadmap, traceRequirements } from '../src/index.ts';
import { codes, plan, REQUIREMENTS, ROADMAP } from './tree.ts';

const lint = (text, roadmap) =>
  codes(lintRequirements(parseRequirements(text, 'r.md'), roadmap && parseRoadmap(roadmap, 'roadmap.md')));
const withCriterion = (criterion) => lint(`- [ ] **A-1**: text\n  - ${criterion}`);

describe('lint', () => {
  test.each([
    'WHEN the buyer clears the basket THE SYSTEM SHALL show zero',
    'While offline, when a pot is saved, the app shall queue it',
    '**IF** the file is empty, **THEN** THE SYSTEM SHALL NOT write',
    'WHERE tax applies\n    THE SYSTEM SHALL add it',
    'THE SYSTEM SHALL keep names',
  ])('takes %j', (criterion) => {
    expect(withCriterion(criterion)).toEqual([]);
  });

  test.each([
    'It should work',
    'WHEN THE SYSTEM SHALL show zero',
    'WHEN it rains THE SYSTEM SHALL',
    'Sometimes it SHALL work',
  ])('refuses %j', (criterion) => {
    expect(withCriterion(criterion)).toEqual(['error criterion_malformed']);
  });

  test('warns of a response that no test can decide', () => {
    expect(withCriterion('THE SYSTEM SHALL respond quickly')).toEqual(['warning criterion_vague']);
  });

  test('an active requirement needs a criterion, and a deferred one does not', () => {
    expect(lint(REQUIREMENTS, ROADMAP)).toEqual([]);
    expect(lint(REQUIREMENTS.replace(/ {2}- WHEN the potter.*\n/, ''))).toEqual(['error criterion_missing']);
  });

  test('finds ids that are doubled, unknown or in no phase', () => {
    const text = '- [ ] **A-1**: THE SYSTEM SHALL fire\n- [x] **A-1**: THE SYSTEM SHALL cool';
    expect(lint(text, '### Phase 1: A\n**Requirements:** A-2')).toEqual([
      'error requirement_duplicate',
      'error requirement_unknown',
      'warning requirement_unassigned',
    ]);
  });

  test('a file with no requirement does not pass', () => {
    expect(lint('# Requirements')).toEqual(['error requirements_missing']);
  });
});

describe('trace', () => {
  const requirements = parseRequirements(
    '- [ ] **A-1**: text\n  - THE SYSTEM SHALL fire\n  - THE SYSTEM SHALL cool',
    'r.md',
  );
  const results = { 't.js::fires': 'passed', 't.js::cools': 'passed', 't.js::breaks': 'failed' };
  const trace = (truths, type = 'execute') => {
    const text = plan(
      `type: ${type}\nrequirements: [A-1]\nmust_haves:\n  truths: [${truths}]`,
      '<task><name>Fire</name><files>t.js</files></task>',
    );
    return traceRequirements({
      ids: ['A-1'],
      requirements,
      plans: [parsePlan(text, '01-01-PLAN.md')],
      resultOf: (name) => results[name],
    })[0];
  };
  const truth = (name, covers = '') => `{ truth: ${name}, test: "t.js::${name}", covers: [${covers}] }`;

  test('goes from requirement to criterion, task, test and result', () => {
    expect(trace([truth('fires', 'A-1.1'), truth('cools', 'A-1.2')])).toMatchObject({
      result: 'passed',
      criteria: [
        { id: 'A-1.1', truths: [{ plan: '01-01', tasks: ['Fire'], test: 't.js::fires', result: 'passed' }] },
        { id: 'A-1.2', truths: [{ test: 't.js::cools' }] },
      ],
    });
  });

  test.each([
    ['a test for the whole requirement', [truth('fires')], 'passed'],
    ['a failing test', [truth('fires'), truth('breaks')], 'failed'],
    ['a test that did not run', [truth('skipped')], 'not_checked'],
    ['a truth with no test', [truth('fires'), 'It looks good'], 'not_checked'],
    ['a criterion with no test', [truth('fires', 'A-1.1')], 'not_checked'],
    ['no truth', [], 'not_checked'],
  ])('%s', (_, truths, result) => {
    expect(trace(truths).result).toBe(result);
  });

  test('documentation needs no test', () => {
    expect(trace(['It is written down'], 'docs').result).toBe('not_applicable');
  });
});
