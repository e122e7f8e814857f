export { roleOf } from './roles.ts';
export type * from './types.ts';
