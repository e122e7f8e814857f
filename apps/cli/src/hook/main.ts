#!/usr/bin/env node
import { loadBundle } from '../bin/launch.ts';

(loadBundle('./hook.cjs', 'pan-hook') as typeof import('./process.ts')).main(process.argv.slice(2));
