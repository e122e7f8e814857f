import type { Conversation, Step } from './script.ts';

export interface Reply {
  status: number;
  contentType: string;
  body: string;
}

/** One vendor's wire format. */
export interface Protocol {
  serves(path: string): boolean;
  read(body: unknown): Conversation;
  answer(step: Exclude<Step, { fail: number }>, conversation: Conversation): Reply;
  refuse(status: number, message: string): Reply;
}
