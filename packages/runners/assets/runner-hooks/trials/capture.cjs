// Go and cargo call this in place of a test binary. It keeps the binary, and how it was to be run, and runs nothing.
const { randomUUID } = require('node:crypto');
const { copyFileSync, writeFileSync } = require('node:fs');
const { basename, join } = require('node:path');

const { PAN_CAPTURE: folder, ...env } = process.env;
const [built, ...args] = process.argv.slice(2);
const name = join(folder, randomUUID());
// Cargo's test binaries stay where they are, and some find their neighbours by their own path.
const program = /[\\/]deps[\\/][^\\/]+$/.test(built) ? built : `${name}-${basename(built)}`;
if (program !== built) copyFileSync(built, program);
writeFileSync(`${name}.json`, JSON.stringify({ argv: [program, ...args], cwd: process.cwd(), env }));
