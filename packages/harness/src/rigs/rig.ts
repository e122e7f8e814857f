import type { Host, Launch } from '@pan/adapters';
import type { Files, Folder } from '../stage/folder.ts';

export interface Wiring {
  /** The double's base URL. */
  url: string;
  /** How often the host may send a failed request again, where that can be set. */
  retries: number;
  /** A folder that lasts from one trial to the next. */
  cache: string;
  /** The model to ask for, if it is a vendor's own. */
  model?: string | undefined;
}

/** How one release of a host is installed, pointed at the double and trusted. */
export interface Rig {
  host: Pick<Host, 'name' | 'launch' | 'readResult'>;
  /** Its makers' npm package. */
  release: [name: string, version: string];
  /** Variables, and files for the scratch home. */
  wire(wiring: Wiring): { env: Record<string, string>; home?: Files };
  /** What a user's trust in the project leaves in their home. */
  trust?(project: Folder, home: Folder): Files;
  /** Turns the launch of a new session into one that gives the last session the user's next message. */
  resume(launch: Launch, message: string): Launch;
}

export const DUMMY_KEY = 'dummy';
