/** The demo's project before any agent has touched it: a shopping basket with two phases to go. */
export const PROJECT = {
  'package.json': `${JSON.stringify({ name: 'basket', private: true, type: 'module', scripts: { test: 'node --test' } }, null, 2)}\n`,
  'src/basket.js': `export function total(items) {
  return items.reduce((sum, { cents, quantity }) => sum + cents * quantity, 0);
}
`,
  'test/basket.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { total } from '../src/basket.js';

test('an empty basket costs nothing', () => {
  assert.equal(total([]), 0);
});

test('charges for each unit', () => {
  assert.equal(total([{ cents: 250, quantity: 3 }]), 750);
});
`,
  '.planning/roadmap.md': `# Roadmap

## Phases

- [ ] **Phase 1: Discounts** - A percentage off the basket
- [ ] **Phase 2: Receipts** - A printable receipt

## Phase Details

### Phase 1: Discounts
**Goal:** A buyer can take a percentage off the basket
**Requirements:** CART-01

### Phase 2: Receipts
**Goal:** A buyer gets a receipt
**Depends on:** Phase 1
**Requirements:** CART-02
`,
  '.planning/requirements.md': `# Requirements

- [ ] **CART-01**: A discount lowers the total
  - WHEN the buyer has a discount of 10 percent THE SYSTEM SHALL charge 90 percent of the total
- [ ] **CART-02**: A receipt lists the items and the total
  - WHEN the buyer pays THE SYSTEM SHALL print a line for each item and one for the total
`,
  '.planning/state.md': `# State

## Current Position

**Current Phase:** 1
**Current Phase Name:** Discounts
**Status:** Ready to plan
`,
};
