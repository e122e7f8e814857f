import type { Host } from '../host.ts';
import { launch } from './launch.ts';
import { invocation, layout } from './layout.ts';
import { render } from './render.ts';
import { readResult } from './result.ts';
import { hookEntries } from './settings.ts';

export const claude: Host = {
  name: 'claude',
  title: 'Claude Code',
  layout,
  invocation,
  render,
  hookEntries,
  launch,
  readResult,
};
