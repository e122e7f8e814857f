import { COMMIT, writing } from '../cases/stages.ts';
import { MANIFEST } from '../inputs/code.ts';
import { phaseSteps, scriptHost } from '../inputs/host.ts';
import { planningTree } from '../inputs/planning.ts';
import type { ShapeOptions } from '../inputs/shape.ts';
import { inTurns } from '../measure/samples.ts';
import type { Outcome, Times } from '../measure/shell.ts';
import { Stage } from '../measure/stage.ts';
import { World } from '../measure/world.ts';
import type { Aim } from './aim.ts';

const WAIT_SECONDS = 5;

interface Unit {
  step: string;
  started_at: string;
  ended_at: string;
}

/** Both are about waiting, so they go by wall time. */
export const loopAim: Aim = {
  name: 'loop',
  async measure({ seed, effort }) {
    const perSession = async (): Promise<Times> => overheadOf(await runLoop({ seed, phases: 5, plans: 1 }, 0));
    const withPlans = (plans: number) => () => runLoop({ seed, phases: 1, plans }, WAIT_SECONDS);
    const { overhead } = await inTurns({ overhead: perSession }, effort({ runs: 3, ms: 4_000 }));
    const { one, four } = await inTurns({ one: withPlans(1), four: withPlans(4) }, effort({ runs: 1, ms: 0 }));
    return [
      {
        what: "The loop's wall time for each session, with the stand-in's start, without the gate",
        value: overhead.wall,
        unit: 'ms',
        bound: 'at most',
        limit: 200,
      },
      {
        what: `The wall time of four independent plans against one, with hosts that wait ${WAIT_SECONDS} s`,
        value: four.wall / one.wall,
        unit: '×',
        bound: 'at most',
        limit: 1.3,
      },
    ];
  },
};

function runLoop(size: ShapeOptions, waitSeconds: number): Promise<Outcome> {
  return World.use({ ...size, done: 0 }, async (world) => {
    const { shape } = world;
    scriptHost(world, Object.assign({}, ...shape.phases.map((phase) => phaseSteps(phase, shape))), waitSeconds);
    const files = writing(() => ({ ...MANIFEST, ...planningTree(shape) }));
    await world.enter(new Stage([files, 'git init --quiet', 'pan-install --claude --local --yes', COMMIT]));
    return world.run({ line: 'pan autodev run --host claude' });
  });
}

function overheadOf({ stdout, wall, cpu }: Outcome): Times {
  const { units } = JSON.parse(stdout) as { units: Unit[] };
  const gates = units.filter(({ step }) => step === 'gate');
  const inGates = gates.reduce((sum, unit) => sum + Date.parse(unit.ended_at) - Date.parse(unit.started_at), 0);
  return { wall: (wall - inGates) / (units.length - gates.length), cpu };
}
