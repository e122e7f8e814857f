import { mkdirSync, writeFileSync } from 'node:fs';
import { type Files, Folder } from '@pan/harness';
import type { World } from '../measure/world.ts';
import { work } from './code.ts';
import { summary, verification } from './planning.ts';
import { review } from './records.ts';
import type { Phase, Shape } from './shape.ts';

/** The step is the command with its phase and plan, as in `exec-phase-3-03-01`, or `other` without a command. */
const standIn = (waitSeconds: number): string => `#!/bin/sh
[ "$1" = --version ] && echo 0.0.0 && exit
step=$(sed -E 's|.*"/pan:([a-z-]+)( ([0-9]+))?( --plan ([0-9-]+))?.*|\\1-\\3-\\5|; t
s|.*|other|')
${waitSeconds > 0 ? `sleep ${waitSeconds}` : ''}
cp -R "$HOME/steps/$step/." . && cat "$HOME/steps/result.json"
`;

/** Puts a scripted stand-in for Claude Code on the PATH. It waits, copies the files of its step, and gives a review. */
export function scriptHost({ root, home, shape }: World, steps: Record<string, Files>, waitSeconds = 0): void {
  writeFileSync(root.path('bin/claude'), standIn(waitSeconds), { mode: 0o755 });
  const result = { type: 'result', is_error: false, result: review(shape.current), total_cost_usd: 0.01 };
  home.write({ 'steps/result.json': JSON.stringify(result) });
  for (const [step, files] of Object.entries(steps)) {
    mkdirSync(home.path(`steps/${step}`), { recursive: true });
    new Folder(home.path(`steps/${step}`)).write(files);
  }
}

/** The steps that build and verify a planned phase. */
export function phaseSteps(phase: Phase, shape: Shape): Record<string, Files> {
  const built = phase.plans.map((plan): [string, Files] => [
    `exec-phase-${phase.number}-${phase.plans.length > 1 ? plan.id : ''}`,
    { ...work(plan, 1, shape), ...summary(phase, plan) },
  ]);
  return { ...Object.fromEntries(built), [`verify-phase-${phase.number}-`]: verification(phase) };
}
