/** What an agent is about to do, in the same terms for every host. */
export interface Action {
  kind: 'shell';
  command: string;
}

/** What a hook process prints and exits with. */
export interface HookReply {
  stdout: string;
  exitCode: number;
}

/** How one host talks to its hooks. Kept apart from `Host`, so that a hook process loads nothing else. */
export interface HookDialect {
  /** Undefined for a call that is no such action, and for a payload of another shape. */
  readAction(payload: unknown): Action | undefined;
  deny(reason: string): HookReply;
}
