#!/usr/bin/env node
import { join } from 'node:path';

(require(join(__dirname, 'hook.cjs')) as typeof import('./process.ts')).main(process.argv.slice(2));
