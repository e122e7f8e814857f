export { type Launcher, recoverSession, runSession, type Session, type SessionRequest } from './session.ts';
export { hostVersion } from './version.ts';
