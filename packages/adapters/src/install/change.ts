/** One step of a plan. `path` is from the host's folder, and `note` tells the user why. `isStock` content is PAN's own. */
export type Change = { path: string; note?: string } & (
  | { action: 'create' | 'update'; content: string | Buffer; isStock?: true }
  | { action: 'copy'; from: string }
  | { action: 'remove' }
  | { action: 'keep' }
);

/** In an order that a kill can cut short anywhere, losing nothing, for the next run to finish. */
export type Plan = Change[];

/** Whatever turns `before` into `after`. Undefined stands for no file. */
export function rewrite(path: string, before: string | undefined, after: string | undefined): Change[] {
  if (before === after) return [];
  if (after === undefined) return [{ action: 'remove', path }];
  return [{ action: before === undefined ? 'create' : 'update', path, content: after }];
}
