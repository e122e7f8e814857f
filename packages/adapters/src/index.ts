export { type Diagnosis, diagnose, diagnoseProject, type HostReport } from './diagnosis.ts';
export type {
  Autonomy,
  Env,
  Host,
  HostOutput,
  HostResult,
  Installation,
  Launch,
  LaunchRequest,
  Layout,
  Obstacle,
  RateLimit,
  Registration,
  Scope,
  SettingsEntry,
  Setup,
  Site,
  Tokens,
  UsageQuery,
} from './host.ts';
export { hostNamed, hosts } from './hosts.ts';
export { findInstallation, findProgram, PAN_FILES, projectAround } from './installation.ts';
export { writtenByInstaller } from './installed.ts';
