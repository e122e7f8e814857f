import { type Arm, check, promptArms, type Scenario, type Stage, type Trial } from '@pan/harness';
import { type Bench, measure } from '../paid/bench.ts';
import type { Measured } from './pareto.ts';

const REPEAT = 3;
const TRANSCRIPT_LENGTH = 4000;

export interface Trained extends Measured {
  /** For each scenario that it failed, what the checks said and how the conversation ended. */
  failures: string[];
}

/** A trial's own copy of the product gets the text. Nothing else is written. */
export function armWith(id: string, prompt: string, text: string): Arm {
  return { ...promptArms(prompt, text)[0], id };
}

/** A trial that did not score counts as a failure, so that no text wins by crashing where it would have lost. */
export async function train(
  bench: Bench,
  scenarios: readonly Scenario[],
  prompt: string,
  text: string,
): Promise<Trained> {
  const transcripts = new Map<string, string>();
  const recorded = scenarios.map((scenario) => {
    const keep = check(
      'transcript',
      (stage) => void transcripts.set(`${scenario.id} ${stage.seed}`, transcriptOf(stage)),
    );
    return { ...scenario, checks: [...scenario.checks, keep] };
  });
  const { trials } = await measure(bench, recorded, { arms: [armWith('variant', prompt, text)], repeat: REPEAT });
  const mean = (of: (trial: Trial) => number | undefined): number =>
    trials.reduce((sum, trial) => sum + (of(trial) ?? 0), 0) / trials.length;
  const failures = trials
    .filter(({ status }) => status === 'failed')
    .map(({ scenario, seed, reason }) => [scenario, `${reason}\n\n${transcripts.get(`${scenario} ${seed}`)}`] as const);
  return {
    text,
    rate: mean(({ status }) => Number(status === 'passed')),
    usd: mean(({ metrics }) => metrics.usd),
    turns: mean(({ metrics }) => metrics.turns),
    failures: [...new Map(failures).values()],
  };
}

function transcriptOf({ exchanges, outputs }: Stage): string {
  const last = outputs.at(-1);
  const told = exchanges.flatMap(({ prompt, results }) => [prompt, ...results.map((result) => JSON.stringify(result))]);
  return [...new Set(told), last?.result?.text ?? last?.stdout].join('\n').slice(-TRANSCRIPT_LENGTH);
}
