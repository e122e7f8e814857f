export { headlessPrompt } from '../briefs/headless.ts';
export { answerFinding, gateItem } from './gate.ts';
export { docsOf, faultOf, mutantIn } from './in-records.ts';
export type { Suite } from './in-tests.ts';
export { type Category, type Item, idFor, isSuspicion, kindOf } from './item.ts';
export { DEFAULT_ITEMS, planFocus, plannedItem } from './plan.ts';
export { type Scan, scanForWork } from './scan.ts';
export { Shelf } from './shelf.ts';
export { sectionOf, taskFor } from './tasks.ts';
