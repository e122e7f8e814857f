import { claudeWorkflows } from '../plugins.ts';

/** The host takes each script as one file that starts with its `meta`, imports nothing and ends in a `return`. */
export function workflowFiles(pan: string): Record<string, string> {
  const { 'shared.js': shared = '', ...scripts } = claudeWorkflows();
  return Object.fromEntries(
    Object.entries(scripts).map(([name, script]) => {
      const [, meta, body] = /^(export const meta = .*?^};\n)(.*)/ms.exec(script) ?? [];
      const code = `const PAN = ${JSON.stringify(pan)};\n\n${shared}${body}`.replace(/^export /gm, '');
      return [`workflows/${name}`, `${meta}\n${code}\nreturn await run();\n`];
    }),
  );
}
