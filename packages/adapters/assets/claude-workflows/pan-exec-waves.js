import { flag, hire, listOf, nextStep, phaseNumber, record, text, verb } from './shared.js';

export const meta = {
  name: 'pan-exec-waves',
  description: "Build a PAN phase's plans wave by wave, then have them reviewed and verified",
};

const OUTCOME = record({
  status: { enum: ['complete', 'DONE_WITH_CONCERNS', 'CHECKPOINT_REACHED', 'BLOCKED_SPEC_CONFLICT'] },
  report: text,
});

export async function run() {
  const number = await phaseNumber();
  const index = () =>
    verb(['phase-plan-index', number], {
      plans: listOf(record({ id: text, wave: { type: 'number' }, autonomous: flag })),
      incomplete: listOf(text),
    });
  const { plans, incomplete } = await index();
  const unbuilt = plans.filter(({ id }) => incomplete.includes(id));
  if (unbuilt.length === 0) return { stopped: 'No plan is waiting to be built.', next: await nextStep() };
  if (unbuilt.some(({ autonomous }) => !autonomous))
    return { stopped: `A plan has a checkpoint, and a workflow cannot ask. Use /pan:exec-phase ${number}.` };

  const check = await verb(['verify', 'plan-set', number]);
  if (check.exit_code !== 0) return { stopped: check.problem };
  await verb(['commit', `docs: plan phase ${number}`]);
  const start = await verb(['phase', 'start', number]);
  if (start.exit_code !== 0) return { stopped: start.problem };
  const ceremony = await verb(['ceremony', number], { parallel: flag, phase_tests: flag, verifier: flag });
  const executor = await hire('pan-executor', number);

  const waves = [...new Set(unbuilt.map(({ wave }) => wave))]
    .sort((a, b) => a - b)
    .map((wave) => unbuilt.filter((plan) => plan.wave === wave).map(({ id }) => id));
  const built = {};
  for (const ids of ceremony.parallel ? waves : waves.flat().map((id) => [id])) {
    phase(`Build ${ids.join(', ')}`);
    const outcomes = await parallel(ids.map((id) => () => executor(`Build plan ${id} of phase ${number}`, OUTCOME)));
    for (const [at, id] of ids.entries()) built[id] = outcomes[at];
    // An executor's word can stop the run. Only a summary on disk lets it go on.
    const { incomplete: left } = await index();
    const stuck = ids.filter((id) => left.includes(id) || !/^(?:complete|DONE)/.test(built[id]?.status));
    if (stuck.length > 0) return { stopped: `${stuck.join(', ')} did not finish.`, built };
  }
  if (ceremony.phase_tests) await executor(`Add tests to phase ${number}`);
  await verb(['roadmap', 'update-plan-progress', number]);
  await verb(['state', 'update-progress']);

  phase('Judge');
  const judge = async (name, task) => (await hire(name, number))(`${task} phase ${number}`);
  const review = await judge('pan-reviewer', 'Review');
  const verification = ceremony.verifier ? await judge('pan-verifier', 'Verify') : 'The verifier is turned off.';
  await verb(['commit', `docs: build phase ${number}`]);
  const next = await nextStep();
  if (!next.command.startsWith('pan phase complete')) return { built, review, verification, next };
  // The files say that it is done, and only the gate can tell.
  const { exit_code, problem } = await verb(['phase', 'gate', number]);
  if (exit_code === 0) return { built, review, verification, next };
  return { stopped: `The gate refuses the phase: ${problem}`, built, review, verification, next: await nextStep() };
}
