import type { Conversation } from './conversation.ts';
import type { Script } from './script.ts';
import type { Usage } from './usage.ts';

/** Where a conversation is in the script. */
export interface Cue {
  scene: number;
  turn: number;
}

interface Thread {
  scene: number;
  /** The turns that a compaction took out of the conversation. */
  forgotten: number;
  lastTurn: number;
}

/** More than any host lets a conversation hold. Nearly all is cached, so that it costs little. */
export const FULL_CONTEXT: Partial<Usage> = { input: 990_000, cached: 989_000, cacheWrite: 0 };

// As Claude Code, Copilot CLI and Codex word it.
const ASKS_FOR_SUMMARY = /create a detailed summary of the conversation so far|CONTEXT CHECKPOINT COMPACTION/;
const SUMMARY_MARK = /Scripted summary (\d+)\./g;

/**
 * A conversation's own text gives its cue, so sessions can run side by side and a retried request gets the same answer.
 * Only a compaction needs memory: the summary carries a number by which the scene goes on where it was.
 */
export class Threads {
  readonly #script: Script;
  readonly #byOpening = new Map<string, Thread>();
  readonly #summarised: Thread[] = [];

  constructor(script: Script) {
    this.#script = script;
  }

  cue(conversation: Conversation): Cue {
    const thread = this.#threadOf(conversation);
    thread.lastTurn = thread.forgotten + conversation.turn;
    return { scene: thread.scene, turn: thread.lastTurn };
  }

  /** The summary, if the host is asking for one. */
  summary(conversation: Conversation): string | undefined {
    const { history, results, prompt } = conversation;
    // Claude Code may put notices of its own after the request.
    const isRequest = (text: string): boolean =>
      ASKS_FOR_SUMMARY.test(text) && !results.some((result) => result.text === text);
    if (!(history.at(-1)?.given ?? [prompt]).some(isRequest)) return undefined;
    const asked = history.length > 0 ? conversation : { ...conversation, prompt: this.#promptBefore(conversation) };
    return `<summary>Scripted summary ${this.#summarised.push(this.#threadOf(asked)) - 1}.</summary>`;
  }

  /** A host that sets the last turn aside may be left with none, and its request then reads as part of the prompt. */
  #promptBefore({ system, prompt }: Conversation): string {
    const known = [...this.#byOpening.keys()].findLast((opening) => `${system}\n${prompt}`.startsWith(opening));
    return known?.slice(system.length + 1) ?? prompt;
  }

  #threadOf({ system, prompt, turn }: Conversation): Thread {
    const opening = `${system}\n${prompt}`;
    const known = this.#byOpening.get(opening);
    if (known) return known;
    const earlier = this.#summarised[Number([...opening.matchAll(SUMMARY_MARK)].at(-1)?.[1])];
    const scene = earlier?.scene ?? this.#script.findIndex(({ when }) => when.every((text) => opening.includes(text)));
    const thread = { scene, forgotten: earlier ? earlier.lastTurn + 1 - turn : 0, lastTurn: earlier?.lastTurn ?? -1 };
    this.#byOpening.set(opening, thread);
    return thread;
  }
}
