import { hash } from 'node:crypto';
import type { Conversation } from '../conversation.ts';
import type { Normalised, Normaliser } from './normaliser.ts';

/** A piece of a conversation as every run of it reads. */
export interface Part extends Normalised {
  hash: string;
}

/** A conversation as a cassette sees it. Part 0 is its opening, and part n its nth round. */
export interface Reading {
  rounds: number;
  part(index: number): Part;
  /** Tells apart conversations that differ only in earlier rounds. */
  lineage(): string;
}

function hashOf(text: string): string {
  return hash('sha256', text).slice(0, 20);
}

/** Parts are only worked out when asked for, and each text once, so a long conversation costs no more than a short one. */
export function reader(normaliser: Normaliser): (conversation: Conversation) => Reading {
  const known = new Map<string, Part>();
  const once = (key: string, normalise: () => Normalised): Part => {
    let part = known.get(key);
    if (!part) {
      const { text, names } = normalise();
      part = { text, names, hash: hashOf(text) };
      known.set(key, part);
    }
    return part;
  };

  return ({ model, effort, system, prompt, history }) => {
    const parts: Part[] = [];
    function part(index: number): Part {
      parts[index] ??= workOut(index);
      return parts[index];
    }
    function workOut(index: number): Part {
      const round = history[index - 1];
      if (!round) {
        const opening = `Model: ${model}\nEffort: ${effort ?? 'none'}\n${system}\n${prompt}`;
        return once(opening, () => normaliser.opening(opening));
      }
      return once(JSON.stringify(round), () => {
        // Calls that run side by side end in any order.
        const given = round.given
          .map((text) => normaliser.later(text))
          .sort((a, b) => (a.text < b.text ? -1 : +(a.text > b.text)));
        const pieces = [...round.said.map((text) => normaliser.later(text)), ...given];
        return { text: pieces.map(({ text }) => text).join('\n'), names: pieces.flatMap(({ names }) => names) };
      });
    }
    const lineage = (): string => hashOf(history.map((_, index) => part(index + 1).hash).join());
    return { rounds: history.length, part, lineage };
  };
}
