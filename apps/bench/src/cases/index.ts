import { AROUND } from './around.ts';
import type { Case } from './case.ts';
import { GATES } from './gates.ts';
import { HOOKS } from './hooks.ts';
import { INSTALLER } from './installer.ts';
import { LEARNING } from './learning.ts';
import { LIBRARY_CALLS } from './library-calls.ts';
import { LOOP } from './loop.ts';
import { MCP } from './mcp.ts';
import { PLANNING } from './planning.ts';
import { built } from './stages.ts';

const LIBRARIES = Object.keys(LIBRARY_CALLS).map(
  (name): Case => ({ kind: 'library', name, stage: built, line: `library '${name}'` }),
);

export const CASES: Case[] = [PLANNING, GATES, LOOP, LEARNING, AROUND, HOOKS, MCP, INSTALLER, LIBRARIES].flat();
