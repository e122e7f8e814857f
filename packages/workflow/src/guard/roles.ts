// A module of its own, so that a hook sets up these patterns only when it asks.
export { roleOf } from '@pan/runners';
