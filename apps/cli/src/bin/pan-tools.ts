#!/usr/bin/env node
import { launch } from './launch.ts';

launch(['--json', ...process.argv.slice(2)]);
