import { fileURLToPath } from 'node:url';

export const RELAY: string = fileURLToPath(new URL('../assets/harness-relay/relay.cjs', import.meta.url));
