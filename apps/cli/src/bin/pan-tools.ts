#!/usr/bin/env node
import { main } from '../main.ts';

main(['--json', ...process.argv.slice(2)]);
