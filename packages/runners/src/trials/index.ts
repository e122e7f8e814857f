// Running the same tests many times, each time with another mutant switched on.
export { takeJournal } from './journal.ts';
export { failuresIn, hitsIn, isSound } from './results.ts';
export { rig } from './rig.ts';
export { type SwitchOptions, switchCode } from './switches.ts';
export * from './types.ts';
