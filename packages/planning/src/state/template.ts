/** The state of a project that has none yet. */
export const STATE_TEMPLATE = `# Project State

## Current Position

**Current Phase:** None
**Current Phase Name:** None
**Current Plan:** Not started
**Total Plans in Phase:** 0
**Total Phases:** 0
**Status:** Ready to plan
**Last Activity:** None
**Progress:** 0%

## Accumulated Context

### Decisions

None yet.

### Blockers/Concerns

None yet.

## Session Continuity

**Last session:** None
**Stopped At:** None
**Resume File:** None
`;
