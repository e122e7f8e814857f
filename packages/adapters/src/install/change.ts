/** One step of a plan. `path` is from the host's folder, and `note` tells the user why. */
export type Change = { path: string; note?: string } & (
  | { action: 'create' | 'update'; content: string | Buffer }
  | { action: 'copy'; from: string }
  | { action: 'remove' }
  | { action: 'keep' }
);

/** In an order that can be cut short anywhere, losing nothing, and be finished by the next run. */
export type Plan = Change[];

/** Whatever turns `before` into `after`. Undefined stands for no file. */
export function rewrite(path: string, before: string | undefined, after: string | undefined): Change[] {
  if (before === after) return [];
  if (after === undefined) return [{ action: 'remove', path }];
  return [{ action: before === undefined ? 'create' : 'update', path, content: after }];
}
