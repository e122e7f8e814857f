- behaviour: Asks for a grant before every spawn
  rule: Before each agent, run `pan conductor spawn <agent> --phase N [--plan M]`
  code: packages/workflow/src/army/conductor.ts#grantSpawn
- behaviour: Stays within 12 spawns and the points of a phase
  code: packages/workflow/src/army/caps.ts#capPassedBy
- behaviour: Delegates two levels deep and no further
  rule: You start members of the squads only, and they start nobody.
  code: packages/workflow/src/army/admit.ts#admitSpawn
- behaviour: Stops on the abort file, and rolls nothing back
  rule: If the refusal is an abort, start nothing more and undo nothing.
  code: packages/workflow/src/army/caps.ts#abortOf
- behaviour: Says what a cap left undone
  rule: report what is left undone
- behaviour: Leaves a trace of each spawn and return
  rule: When an agent returns, run `pan conductor done <spawn> <its status>`.
  code: packages/workflow/src/army/conductor.ts#finishSpawn
- behaviour: Takes the roster from PAN
  rule: "`pan squad show <name>` says who does what"
  code: packages/workflow/src/army/squads.ts#SQUADS
- behaviour: Gives builders that work side by side a worktree each
  rule: give each its own tree
- behaviour: Leaves no worktree behind
  rule: However the work ends, run `pan worktree cleanup`.
- behaviour: Carries lessons from one phase to the next
  rule: Agents remember nothing, so you carry the lessons.
  code: packages/workflow/src/army/bus.ts#publish
- behaviour: Ends a campaign at a request, never in a merge
  rule: The campaign ends at that request.
  code: packages/workflow/src/guard/rules/publishing.ts#publishing
- behaviour: Gives way where agents cannot start agents
  rule: return `CANNOT_DELEGATE` at once
