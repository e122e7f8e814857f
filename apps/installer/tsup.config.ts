import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { executable } from '../../tsup.base.ts';
import cli from '../cli/package.json' with { type: 'json' };

export default executable({
  entry: { 'pan-install': 'src/main.ts' },
  // The installer carries all that it installs, so that the result outlives it.
  async onSuccess() {
    rmSync('assets', { recursive: true, force: true });
    for (const name of ['prompts', 'adapters']) cpSync(`../../packages/${name}/assets`, 'assets', { recursive: true });
    for (const folder of cli.files) cpSync(`../cli/${folder}`, `assets/runtime/${folder}`, { recursive: true });
    // With it, an installed `pan` can set up an experiment.
    cpSync('dist/pan-install.cjs', 'assets/runtime/dist/pan-install.cjs');
    const { name, version, license, type } = cli;
    writeFileSync('assets/runtime/package.json', JSON.stringify({ name, version, license, type }));
  },
});
