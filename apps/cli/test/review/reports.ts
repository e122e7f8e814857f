import { PHASE } from '../gates/shop.ts';
import { panJson } from '../pan.ts';

export const REVIEW = `${PHASE}/01-review.md`;
export const LEDGER = '.planning/findings.jsonl';

export const NULL_CART = {
  class: 'logic',
  severity: 'high',
  file: 'src/cart.js',
  line: 6,
  symbol: 'clear',
  summary: 'clear crashes when the cart is null',
  evidence: '`return cart.slice(0, 0);`',
};

export const FLOATS = {
  class: 'logic',
  severity: 'medium',
  file: 'src/cart.js',
  line: 2,
  symbol: 'total',
  summary: 'Prices are summed as floats, so cents drift',
};

export const OPEN_DOOR = {
  class: 'security',
  severity: 'high',
  file: 'src/cart.js',
  line: 5,
  symbol: 'clear',
  summary: 'Any user can clear a cart that is not theirs',
  evidence: '`export function clear(cart) {`',
};

export function report(findings, { verdict = findings.length > 0 ? 'needs_fixes' : 'pass', ...rest } = {}) {
  return `# Review\n\n\`\`\`pan-verdict\n${JSON.stringify({ agent: 'pan-reviewer', verdict, findings, ...rest }, null, 2)}\n\`\`\`\n`;
}

export function record(shop, findings, rest = {}) {
  return panJson(shop.write({ [REVIEW]: report(findings, rest) }).root, ['findings', 'record', REVIEW, '--phase', '1']);
}

export async function listed(shop, ...flags) {
  return (await panJson(shop.root, ['findings', 'list', ...flags])).json.findings;
}
