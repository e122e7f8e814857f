#!/usr/bin/env node
import { loadBundle } from './launch.ts';

(loadBundle('./hook.cjs', 'pan-hook') as typeof import('../hook/main.ts')).main(process.argv.slice(2));
