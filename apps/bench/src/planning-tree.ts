import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface TreeSize {
  phases: number;
  plansPerPhase: number;
}

/** The first phase that is still to build. Those before it are complete. */
export function currentPhase({ phases }: TreeSize): number {
  return Math.floor(phases / 2) + 1;
}

/** Writes a repository whose phases are all planned, in the form and letter case that pan-wizard reads. */
export function writePlanningTree(root: string, size: TreeSize): void {
  const write = (file: string, text: string): void => {
    const path = join(root, '.planning', file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  };
  const phases = upTo(size.phases).map((number) => ({
    number,
    done: number < currentPhase(size),
    planIds: upTo(size.plansPerPhase).map((plan) => `${pad(number)}-${pad(plan)}`),
  }));
  write('roadmap.md', roadmap(phases));
  write('requirements.md', `# Requirements\n\n## v1 Requirements\n\n${phases.map(requirement).join('')}`);
  write('state.md', state(currentPhase(size)));
  write('project.md', '# Shop\n');
  write('config.json', '{ "model_profile": "balanced", "commit_docs": true }\n');
  for (const phase of phases) {
    const folder = `phases/${pad(phase.number)}-feature-${phase.number}`;
    for (const id of phase.planIds) {
      write(`${folder}/${id}-plan.md`, plan(phase, id));
      if (phase.done) write(`${folder}/${id}-summary.md`, `---\nplan: ${id}\n---\n# Built\n`);
    }
  }
  execFileSync('git', ['init', '--quiet'], { cwd: root });
}

interface Phase {
  number: number;
  done: boolean;
  planIds: string[];
}

const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);
const pad = (number: number): string => String(number).padStart(2, '0');
const box = (done: boolean): string => (done ? '- [x]' : '- [ ]');

function roadmap(phases: Phase[]): string {
  const section = ({ number, done, planIds }: Phase): string => `### Phase ${number}: Feature ${number}
**Goal:** A buyer can use feature ${number}
**Depends on:** ${number > 1 ? `Phase ${number - 1}` : 'Nothing'}
**Requirements:** REQ-${pad(number)}
**Success Criteria:**
  1. The feature answers
  2. Bad input is refused
**Plans:** ${planIds.length} plans

Plans:
${planIds.map((id) => `${box(done)} ${id}-plan.md — one part\n`).join('')}`;
  return [
    '# Roadmap: Shop\n\n## Phases\n',
    ...phases.map(({ number, done }) => `${box(done)} **Phase ${number}: Feature ${number}** - One more feature`),
    '\n## Phase Details\n',
    ...phases.map(section),
    '## Progress\n\n| Phase | Plans Complete | Status | Completed |\n|---|---|---|---|',
    ...phases.map(
      ({ number, done, planIds: { length } }) =>
        `| ${number}. Feature ${number} | ${done ? length : 0}/${length} | ${done ? 'Complete' : 'Not started'} | - |`,
    ),
    '',
  ].join('\n');
}

function requirement({ number, done }: Phase): string {
  return `${box(done)} **REQ-${pad(number)}**: Feature ${number} works\n  - WHEN it is used THE SYSTEM SHALL answer\n`;
}

function state(current: number): string {
  return `# Project State

## Current Position

**Current Phase:** ${current}
**Current Plan:** Not started
**Status:** Ready to execute

## Accumulated Context

### Decisions

- [Phase 1]: Prices are kept in cents
`;
}

function plan({ number }: Phase, id: string): string {
  const task = `<task type="auto">
  <name>Build a part</name>
  <files>src/${id}.js</files>
  <action>${'Write the part, and a test for each of its cases. '.repeat(20)}</action>
  <verify>npm test</verify>
  <done>The part works.</done>
</task>
`;
  return `---
phase: ${pad(number)}-feature-${number}
plan: ${id.slice(-2)}
type: execute
wave: 1
depends_on: []
files_modified: [src/${id}.js, test/${id}.test.js]
autonomous: true
requirements: [REQ-${pad(number)}]
must_haves:
  truths:
    - The part works
---
<objective>Build part ${id}</objective>
<tasks>
${task.repeat(3)}</tasks>
`;
}
