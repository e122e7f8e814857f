import type { Host } from '@pan/adapters';

/** Installs PAN for a host into the project at `root`, and returns the paths that change, from there. */
export type Installer = (host: Host, root: string, options?: { dryRun: boolean }) => Promise<string[]>;
