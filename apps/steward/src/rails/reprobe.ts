import { type Gate, type GateContext, outcomeOf } from '@pan/gates';
import { applyMutant } from '@pan/gates/mutation';
import { type Item, mutantIn } from '@pan/workflow/focus';

/**
 * A test that reads its subject's source would kill every mutant and prove nothing. So each side of the mutant is tried
 * with the other side beside it in a comment, and the changed tests have to go by what runs.
 */
export function reprobe(item: Item, named?: string): Gate {
  return {
    name: 'reprobe',
    async run(context) {
      const message = await lackIn(context, item, named);
      const fix = 'Write a test that runs the code and checks what it does.';
      const reasons = message ? [{ code: 'item_undone', message, fix, file: item.file }] : [];
      const passed = 'A changed test catches the fault by what the code does.';
      return outcomeOf({ passed, failed: message ?? '' }, { reasons });
    },
  };
}

async function lackIn({ change, lab }: GateContext, item: Item, named?: string): Promise<string | undefined> {
  const { file = '' } = item;
  const tests = change.files.filter(({ role, status }) => role === 'test' && status !== 'deleted');
  const mutant = await mutantIn(change.head, file, item.mutant);
  if (!mutant) return 'The fault can no longer be put in.';
  if (tests.length === 0) return 'No test file has changed.';
  const texts = await Promise.all(tests.map(({ path }) => change.head.read(path)));
  if (named && !texts.some((text) => wordsIn(text).includes(named))) return `No changed test names ${named}.`;

  const sound = (await change.head.read(file)) ?? '';
  const faulty = applyMutant(sound, mutant);
  const only = tests.map(({ path }) => ({ file: path }));
  const passing = (await lab.head()).results
    .with('passed')
    .filter((test) => only.some((one) => one.file === test.file));
  const suites = await lab.suites('head');
  const objects = async (code: string, comment: string, keepsBuild: boolean): Promise<boolean> => {
    const tree = await lab.mix('head', new Map([[file, `${code}\n${comment.replace(/^/gm, '// ')}\n`]]));
    const results = await lab.run({ purpose: 'the changed tests', tree, suites, only, keepsBuild });
    return passing.some((test) => !results.passed(test));
  };
  if (await objects(sound, faulty, true)) return `A changed test fails when only a comment is added to ${file}.`;
  // Only a test that runs a built program needs the fault built in, which takes minutes.
  const isCaught = (await objects(faulty, sound, true)) || (await objects(faulty, sound, false));
  return isCaught ? undefined : 'No changed test catches the fault by running the code.';
}

export function wordsIn(text = ''): string[] {
  return text.match(/[\w$]+/g) ?? [];
}
