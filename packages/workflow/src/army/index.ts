export { admitSpawn } from './admit.ts';
export { type Channel, channels, drain, type Message, messageText, peek, publish } from './bus.ts';
export { pointsFor } from './caps.ts';
export {
  allowanceText,
  type ConductorStatus,
  conductorStatus,
  finishSpawn,
  type Grant,
  grantSpawn,
} from './conductor.ts';
export { SQUADS, type Squad, squadNamed } from './squads.ts';
export { abortConductor, resetConductor, type Spawn } from './trace.ts';
