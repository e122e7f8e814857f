import type { Host } from '../host.ts';
import { launch } from './launch.ts';
import { invocation, layout, TITLE } from './layout.ts';
import { obstacles } from './obstacles.ts';
import { render } from './render.ts';
import { readResult } from './result.ts';
import { register } from './settings.ts';
import { recordedUsage } from './usage.ts';

export const gemini: Host = {
  name: 'gemini',
  title: TITLE,
  provider: 'google',
  layout,
  invocation,
  render,
  register,
  obstacles,
  launch,
  readResult,
  recordedUsage,
};
