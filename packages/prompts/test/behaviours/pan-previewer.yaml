- behaviour: Shows how far a phase reaches
  rule: judge which of them the planned change can really break
  code: packages/workflow/src/foresight/blast-radius.ts#blastRadius
- behaviour: Shows which phases wait for which
  rule: read the goals for dependencies that nobody wrote down
  code: packages/workflow/src/foresight/phase-graph.ts#phaseGraph
- behaviour: Estimates the time left from durations or git
  code: packages/workflow/src/foresight/eta.ts#estimateMilestone
- behaviour: Takes cost only from the forecast
  rule: for the phase and for a plan, from PAN's forecast alone
  code: packages/workflow/src/cost/estimate.ts#estimateCost
- behaviour: Says so when there is too little history
  rule: where PAN has too little history, say "insufficient"
