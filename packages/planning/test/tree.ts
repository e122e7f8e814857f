import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createFolder } from '@pan/fixtures';
import { Planning } from '../src/index.ts';

export const ROADMAP = `# Roadmap: Kiln

Opens on 2031-05-09.

## Phases

- [ ] **Phase 1: Clay** - Prepare the clay
- [ ] **Phase 2: Glazing** - Glaze the pots
- [ ] **Phase 3: Firing** - Fire them

## Phase Details

### Phase 1: Clay
**Goal**: Clay can be prepared
**Depends on**: Nothing (first)
**Requirements**: [CLY-01, GLZ-01]
**Success Criteria** (what must be true):
  1. Clay is wedged
  2. Clay is weighed
**Plans**: 2 plans

Plans:
- [ ] 01-01-PLAN.md — wedge
- [ ] 01-02: weigh

### Phase 2: Glazing
**Goal:** Pots are glazed
**Depends on:** Phase 1
**Requirements:** GLZ-01, GLZ-02
**Plans:** TBD

### Phase 3: Firing
**Goal:** Pots are fired
**Depends on:** Phase 2
**Plans:** TBD

## Progress

| Phase | Plans Complete | Status | Completed |
|-------|----------------|--------|-----------|
| 1. Clay | 0/2 | Not started | - |
| 2. Glazing | 0/TBD | Not started | - |
| 3. Firing | 0/TBD | Not started | - |
`;

export const REQUIREMENTS = `# Requirements

## v1 Requirements

- [ ] **CLY-01**: Clay can be weighed
  - WHEN the potter weighs clay THE SYSTEM SHALL show grams
- [ ] **GLZ-01**: A glaze can be mixed
  - WHEN two glazes are mixed THE SYSTEM SHALL list both
- [ ] **GLZ-02**: A glaze can be named
  - THE SYSTEM SHALL keep the name of a glaze

## v2 Requirements

- **WEB-01**: A shop

## Traceability

| Requirement | Phase | Status |
|---|---|---|
| CLY-01 | Phase 1 | Pending |
| GLZ-01 | Phase 2 | Pending |
| GLZ-02 | Phase 2 | Pending |
`;

export const STATE = `---
gsd_state_version: 1.0
status: executing
mine: kept
progress:
  total_phases: 3
  percent: 0
---

# Project State

## Current Position

Phase: 1 of 3 (Clay)
Plan: 1 of 2 in current phase
Status: In progress
Last activity: 2031-05-01 — Planned

Progress: [░░░░░░░░░░] 0%

## Accumulated Context

### Decisions

None yet.

### Blockers/Concerns

None yet.

## Session Continuity

Last session: 2031-05-01
Stopped at: Planning
Resume file: None
`;

export function plan(fields = '', body = '') {
  return `---\n${fields}\n---\n${body}`;
}

/** A folder whose `.planning/` holds the files. */
export function tree(files) {
  const project = createFolder(
    Object.fromEntries(Object.entries(files).map(([file, text]) => [`.planning/${file}`, text])),
  );
  return { project, planning: Planning.find(project.root), read: (file) => project.read(`.planning/${file}`) };
}

export const KILN = {
  'ROADMAP.md': ROADMAP,
  'REQUIREMENTS.md': REQUIREMENTS,
  'STATE.md': STATE,
  'phases/01-clay/01-01-PLAN.md': plan('wave: 1\nrequirements: [CLY-01]'),
  'phases/01-clay/01-01-SUMMARY.md': '# Done\n',
  'phases/01-clay/01-02-PLAN.md': plan('wave: 2\ndepends_on: ["01"]\nrequirements: [GLZ-01]'),
  'phases/01-clay/01-02-SUMMARY.md': '# Done\n',
};

/** Every file under the project, with its text. */
export function snapshot({ root }) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(root, path).replaceAll('\\', '/'), readFileSync(path, 'utf8')]),
  );
}

/** The lines of `after` that differ from the same line of `before`. */
export function changedLines(before, after) {
  const old = before.split('\n');
  return after.split('\n').filter((line, index) => line !== old[index]);
}

export const codes = (problems) => problems.map(({ code, severity }) => `${severity} ${code}`);
