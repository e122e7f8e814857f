#!/usr/bin/env node
import { loadBundle } from './launch.ts';

const argv = process.argv.slice(2);
(loadBundle('./hook.cjs', argv) as typeof import('../hook/main.ts')).main(argv);
