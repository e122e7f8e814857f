import type { Launcher } from '@pan/autodev';
import { turnFor } from './script.ts';

// A process of its own for each step, as a real host gets. It writes the turn's files and says its line.
const AGENT = `
const { files, says } = JSON.parse(fs.readFileSync(0, 'utf8'));
for (const [file, text] of Object.entries(files)) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
console.log(says);`;

export const scriptedHost: Launcher = {
  name: 'scripted',
  launch: (request) => ({
    argv: [process.execPath, '--eval', AGENT],
    env: request.env,
    stdin: JSON.stringify(turnFor(request)),
  }),
  readResult: ({ lines, exitCode, stderr }) => ({ ok: exitCode === 0, text: lines.join('\n'), error: stderr }),
};
