import type { PanCall } from '../effects.ts';

interface Privilege {
  matches(call: PanCall): boolean;
  denial: string;
}

const PRIVILEGES: Privilege[] = [
  {
    matches: flag('pan', '--force'),
    denial:
      "PAN's --force overrides a refusal, which only a person may do. Mend what the refusal names. " +
      'If you cannot, stop and give the user its reasons.',
  },
  {
    matches: flag('pan', '--accept'),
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
  {
    matches: verb('autodev', 'run'),
    denial:
      "PAN's autodev run starts further sessions at the user's expense, which only a person may do. " +
      'Take the step that `pan next` names, or give the user the command to run in their own terminal.',
  },
  {
    matches: flag('pan', '--upstream'),
    denial:
      "PAN's --upstream pays for a real model, which only a person may do. " +
      'Run the scenarios with their scripts or with --replay, or give the user the command to run in their own terminal.',
  },
  {
    matches: verb('cost', 'clear'),
    denial:
      "PAN's cost clear resets what counts against the day's cap, which only a person may do. " +
      'Give the user the command to run in their own terminal.',
  },
  {
    matches: verb('findings', 'dispose'),
    denial:
      "PAN's findings dispose closes a finding without a fix, which only a person may do. Mend it and have it reviewed " +
      'again, or tell the user why you think it is wrong and give them the command to run in their own terminal.',
  },
  {
    matches: verb('review', 'run'),
    denial:
      "PAN's review run starts further sessions at the user's expense, which only a person may do. " +
      'Use the review-deep command, or give the user the command to run in their own terminal.',
  },
  {
    matches: verb('config-set', 'review.lanes'),
    denial:
      'A review lane sends the code to another vendor, which only a person may allow. ' +
      'Give the user the command to run in their own terminal.',
  },
  {
    matches: verb('focus', 'auto'),
    denial:
      "PAN's focus auto starts further sessions at the user's expense, which only a person may do. " +
      'Take an item from `pan focus plan`, or give the user the command to run in their own terminal.',
  },
  {
    matches: verb('merge', 'confirm'),
    denial:
      "PAN's merge confirm is a person's go-ahead for a merge, a tag or a rollback. Tell the user what the request " +
      'does, and give them the command to run in their own terminal.',
  },
  {
    matches: verb('conductor', 'reset'),
    denial:
      "PAN's conductor reset lifts an abort and the caps, which only a person may do. " +
      'Report what is done and what is left.',
  },
  {
    matches: verb('experiment', 'run'),
    denial:
      "PAN's experiment run starts further sessions at the user's expense, which only a person may do. " +
      'Give the user the command to run in their own terminal.',
  },
  {
    matches: verb('experiment', 'delete'),
    denial:
      "PAN's experiment delete cannot be undone, so only a person may use it. " +
      'Use `pan experiment archive`, or give the user the command to run in their own terminal.',
  },
  {
    matches: (call) => verb('learn', 'promote')(call) || verb('learn', 'unpromote')(call),
    denial:
      'Promoted rules go into the briefs of later agents, so only a person may add or remove one. ' +
      'Show the user the pattern and its evidence, and give them the command to run in their own terminal.',
  },
  {
    matches: verb('patches'),
    denial:
      "PAN's patches rewrites the prompts that agents work by, which only a person may do. " +
      'Give the user the command to run in their own terminal.',
  },
  {
    matches: flag('pan-install', '--uninstall'),
    denial:
      "Uninstalling removes PAN's hooks, which only a person may do. " +
      'Give the user the command to run in their own terminal.',
  },
];

const TAKES_A_VALUE = ['--cwd', '--planning-dir'];

/** Why an agent may not make this call, and what to do instead. */
export function personOnly(call: PanCall): string | undefined {
  const idle = call.program === 'pan' ? ['--help', '-h'] : ['--help', '-h', '--dry-run'];
  if (call.args.some((arg) => idle.includes(arg))) return undefined;
  return PRIVILEGES.find(({ matches }) => matches(call))?.denial;
}

function flag(of: PanCall['program'], name: string): Privilege['matches'] {
  return ({ program, args }) => program === of && args.some((arg) => arg === name || arg.startsWith(`${name}=`));
}

/** Options may stand between the words. */
function verb(...names: string[]): Privilege['matches'] {
  return ({ args }) => {
    const words = args.filter((arg, at) => !arg.startsWith('-') && !TAKES_A_VALUE.includes(args[at - 1] ?? ''));
    return names.every((name, at) => words[at] === name);
  };
}
