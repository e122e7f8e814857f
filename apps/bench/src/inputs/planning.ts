import { basename } from 'node:path';
import type { Files } from '@pan/harness';
import { type Phase, type Plan, padded, type Shape } from './shape.ts';

const CONFIG = '{ "model_profile": "balanced", "workflow": { "mutation_gate": "off" } }\n';

/** A tree whose phases are all planned, in the form and letter case that both PAN and pan-wizard read. */
export function planningTree(shape: Shape): Files {
  const { phases, words } = shape;
  const files: Files = {
    '.planning/roadmap.md': roadmap(shape),
    '.planning/requirements.md': `# Requirements\n\n## v1 Requirements\n\n${phases.map(requirement).join('')}`,
    '.planning/state.md': state(shape),
    '.planning/project.md': `# Shop\n\n## What This Is\n\n${words('project', 40)}.\n`,
    '.planning/config.json': CONFIG,
  };
  for (const phase of phases) {
    for (const plan of phase.plans) files[`${phase.folder}/${plan.id}-plan.md`] = planText(phase, plan, shape);
    if (phase.isDone) Object.assign(files, ...phase.plans.map((plan) => summary(phase, plan)), verification(phase));
  }
  return files;
}

export function summary({ folder, requirement }: Phase, { id, source, test }: Plan): Files {
  const head = `plan: "${id.slice(-2)}"\nstatus: complete\nkey-files:\n  created: [${source}, ${test}]`;
  const body = '# Built\n\n## Implementation Decisions\n\n- Amounts are whole cents — cost if wrong: low\n';
  return { [`${folder}/${id}-summary.md`]: `---\n${head}\nrequirements-completed: [${requirement}]\n---\n\n${body}` };
}

export function verification({ folder, number }: Phase, status = 'passed'): Files {
  return { [`${folder}/${padded(number)}-verification.md`]: `---\nstatus: ${status}\n---\n\n# Verification\n` };
}

const box = (isDone: boolean): string => (isDone ? '- [x]' : '- [ ]');

function roadmap({ phases, words }: Shape): string {
  const section = ({ number, name, isDone, plans, requirement }: Phase): string => `### Phase ${number}: ${name}
**Goal:** A buyer can use the ${words(`goal ${number}`, 6)}
**Depends on:** ${number > 1 ? `Phase ${number - 1}` : 'Nothing'}
**Requirements:** ${requirement}
**Success Criteria:**
  1. The ${name} answers
  2. Bad input is refused
**Plans:** ${plans.length} plans

Plans:
${plans.map(({ id }) => `${box(isDone)} ${id}-plan.md — ${words(id, 3)}\n`).join('')}`;
  const row = ({ number, name, isDone, plans: { length } }: Phase): string =>
    `| ${number}. ${name} | ${isDone ? length : 0}/${length} | ${isDone ? 'Complete' : 'Not started'} | - |`;
  return [
    '# Roadmap: Shop\n\n## Phases\n',
    ...phases.map(({ number, name, isDone }) => `${box(isDone)} **Phase ${number}: ${name}** - One more feature`),
    '\n## Phase Details\n',
    ...phases.map(section),
    '## Progress\n\n| Phase | Plans Complete | Status | Completed |\n|---|---|---|---|',
    ...phases.map(row),
    '',
  ].join('\n');
}

function requirement({ name, isDone, requirement: id }: Phase): string {
  return `${box(isDone)} **${id}**: The ${name} works\n  - WHEN it is given 1 THE SYSTEM SHALL return a higher amount\n`;
}

function state({ current, phases, words }: Shape): string {
  const decisions = phases.map(({ number }) => `- [Phase ${number}]: Keep the ${words(`decision ${number}`, 6)}\n`);
  return `# Project State

## Current Position

**Current Phase:** ${current.number}
**Current Plan:** Not started
**Status:** Ready to execute

## Accumulated Context

### Decisions

${decisions.join('')}
### Blockers/Concerns

- The sandbox of the bank is down
`;
}

export function planText({ folder, requirement }: Phase, { id, source, test, symbol }: Plan, shape: Shape): string {
  const task = (number: number): string => `<task type="auto">
  <name>Build the ${shape.words(`${id} name ${number}`, 2)}</name>
  <files>${source}, ${test}</files>
  <action>Write the ${shape.words(`${id} ${number}`, 60 + shape.draw(`${id} ${number}`, 120))}.</action>
  <verify>npm test<fails_when>The amount is not raised</fails_when></verify>
  <done>The amount is raised.</done>
</task>
`;
  return `---
phase: ${basename(folder)}
plan: "${id.slice(-2)}"
type: execute
wave: 1
depends_on: []
files_modified: [${source}, ${test}]
autonomous: true
requirements: [${requirement}]
must_haves:
  truths:
    - truth: It raises an amount
      test: "${test}::${symbol} raises"
  artifacts:
    - path: ${source}
      exports: [${symbol}]
---
<objective>Build ${symbol}</objective>
<tasks>
${[1, 2].map(task).join('')}</tasks>

## Review Focus

- A small amount — Task 1, test \`${test}::${symbol} raises\`

## Plan Decisions

- Locked: Amounts are whole cents
`;
}
