import { entryText, type Planning, padPhaseId, today } from '@pan/planning';
import { readText, withLock, writeAtomic } from '@pan/store';

export interface Conversation {
  file: string;
  turns: number;
  text: string;
}

/** The running discussion of a phase, after adding a turn if one is given. Later questions can retrieve it. */
export function discuss(
  planning: Planning,
  name: string,
  turn?: { question: string; answer: string },
): Promise<Conversation> {
  const phase = planning.listing(name);
  const file = `${planning.folder}/conversations/${padPhaseId(phase.id)}.md`;
  const added =
    turn && `\n## ${today()}: ${entryText(turn.question, 'question')}\n\nAnswer: ${entryText(turn.answer, 'answer')}\n`;
  const converse = async (): Promise<Conversation> => {
    const before =
      (await readText(planning.disk.path(file))) ?? `# Discussion of phase ${phase.number}: ${phase.name}\n`;
    const text = before + (added ?? '');
    if (added) await writeAtomic(planning.disk.path(file), text);
    return { file, turns: text.match(/^## /gm)?.length ?? 0, text };
  };
  return added ? withLock(planning.dir, converse) : converse();
}
