export type { Env, Host, HostOutput, HostResult, Launch, LaunchRequest, Layout, SettingsEntry } from './host.ts';
export { hostNamed, hosts } from './hosts.ts';
export { findInstallation, type Installation, type Scope } from './installation.ts';
