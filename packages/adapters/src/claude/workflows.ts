import { claudeWorkflows } from '../plugins.ts';

/** The host takes each script as one file that starts with its `meta`, imports nothing and ends in a `return`. */
export function workflowFiles(pan: string): Record<string, string> {
  const { 'shared.js': shared, ...scripts } = claudeWorkflows();
  return Object.fromEntries(
    Object.entries(scripts).map(([name, script]) => {
      const parts = [script.replace(/^import .*\n+/, ''), `const PAN = ${JSON.stringify(pan)};\n`, shared];
      return [
        `workflows/${name}`,
        `${parts.join('\n').replace(/^export (?!const meta)/gm, '')}\nreturn await run();\n`,
      ];
    }),
  );
}
