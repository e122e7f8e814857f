import { panCalls } from './pan-calls.ts';

interface Rule {
  matches(args: string[]): boolean;
  denial: string;
}

const RULES: Rule[] = [
  {
    matches: flag('--force'),
    denial:
      "PAN's --force overrides the gate, which only a person may do. Mend what the gate names. " +
      'If you cannot, stop and give the user its reasons.',
  },
  {
    matches: flag('--accept'),
    denial:
      "PAN's --accept gives up behaviour that old tests pinned, which only a person may do. Restore the behaviour. " +
      'If the task needs it changed, stop and tell the user which tests conflict with it.',
  },
  {
    matches: verb('phase', 'approve'),
    denial:
      "PAN's phase approve records that a person checked the work. Tell the user what to check, " +
      'and give them the command to run in their own terminal.',
  },
];

const TAKES_A_VALUE = ['--cwd', '--planning-dir'];

/** Why an agent may not run this shell text, and what to do instead. Undefined if it may. */
export function denialFor(script: string): string | undefined {
  const calls = panCalls(script).filter((args) => !args.includes('--help'));
  return RULES.find((rule) => calls.some(rule.matches))?.denial;
}

function flag(name: string): Rule['matches'] {
  return (args) => args.some((arg) => arg === name || arg.startsWith(`${name}=`));
}

/** Options may stand between the two words. */
function verb(group: string, name: string): Rule['matches'] {
  return (args) => {
    const words = args.filter((arg, at) => !arg.startsWith('-') && !TAKES_A_VALUE.includes(args[at - 1] ?? ''));
    return words[0] === group && words[1] === name;
  };
}
