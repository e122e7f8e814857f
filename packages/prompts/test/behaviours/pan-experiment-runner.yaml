- behaviour: Observes, and never helps the build
  rule: change no file, in it or here, and send its sessions nothing
  code: packages/learning/src/experiments/brief.ts#runnerBrief
- behaviour: Takes the end of a run from the stop rules
  rule: call a run a success only if that is the reason
  code: packages/learning/src/experiments/next.ts#nextForExperiment
- behaviour: Leaves the start of a run to a person
  rule: Starting a run spends the user's money, so it is theirs to do.
  code: packages/learning/src/experiments/run.ts#runExperiment
- behaviour: Stops a run only when asked, and signals no process
  rule: Stop one only if your task says to
  code: packages/learning/src/experiments/status.ts#stopExperiment
- behaviour: Reports progress
  rule: Return its status, the phases complete, the points spent, what is under way
  code: packages/learning/src/experiments/status.ts#statusOf
