import { holds, type Pattern } from './checks/text.ts';
import type { Step } from './scenario.ts';
import type { SessionOptions } from './stage/stage.ts';

export interface UserAnswer {
  /** In the last thing that the assistant said. */
  when: Pattern;
  say: string;
  /** How often it may be given. The default is once. */
  times?: number;
}

/**
 * A person who goes on with the last session: they give the first answer that fits what the assistant last said,
 * until none does. The metric `answers` counts them.
 */
export function user(answers: readonly UserAnswer[], options: SessionOptions = {}): Step {
  return async (stage) => {
    const left = answers.map(({ times = 1 }) => times);
    stage.metrics.answers ??= 0;
    for (;;) {
      const said = stage.outputs.findLast(({ result }) => result)?.result?.text;
      if (said === undefined) throw new Error('user() answers a session, so put one before it.');
      const index = answers.findIndex(({ when }, at) => Number(left[at]) > 0 && holds(said, when));
      const answer = answers[index];
      if (!answer) return;
      left[index] = Number(left[index]) - 1;
      stage.metrics.answers++;
      await stage.session({ ...options, reply: answer.say });
    }
  };
}
