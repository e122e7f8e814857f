import { createFolder } from '@pan/fixtures';
import { codeIn, disposeOf, examine, findingsIn, readLedger, recordFindings } from '../src/index.ts';

export const CART = `export function clear(cart) {
  cart.items.splice(0, cart.items.length - 1);
  cart.updatedAt = Date.now();
}

export function total(items) {
  return items.reduce((sum, item) => sum + item.price);
}
`;

export const LAST_ITEM = {
  class: 'logic',
  severity: 'high',
  file: 'src/cart.js',
  line: 2,
  symbol: 'clear',
  summary: 'clear() leaves the last item in the basket',
  evidence: '`cart.items.splice(0, cart.items.length - 1)`',
};

export const style = (summary, rest = {}) => ({
  class: 'style',
  severity: 'low',
  file: 'src/cart.js',
  summary,
  ...rest,
});

/** A folder with code, and a ledger beside it. */
export function project(files = { 'src/cart.js': CART }) {
  const folder = createFolder(files);
  const { root } = folder;
  const examined = (claims) => Promise.all(claims.map((claim) => examine(claim, codeIn(root))));
  return {
    root,
    examined,
    write: (more) => folder.write(more),
    list: async () => findingsIn(await readLedger(root)),
    dispose: (id, status = 'dismissed') => disposeOf(root, id, { status, reason: 'House style' }, codeIn(root)),
    async record(claims, rest = {}) {
      const submission = {
        phase: '1',
        agent: 'pan-reviewer',
        verdict: 'pass',
        findings: await examined(claims),
        ...rest,
      };
      return recordFindings(root, submission, codeIn(root));
    },
  };
}
