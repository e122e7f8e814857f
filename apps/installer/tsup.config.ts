import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { bundledNotices } from '../../scripts/notices.ts';
import { executable } from '../../tsup.base.ts';
import cli from '../cli/package.json' with { type: 'json' };

export default executable({
  entry: { 'pan-install': 'src/main.ts' },
  esbuildPlugins: [bundledNotices('dist/pan-install.NOTICES.txt')],
  // The installer carries all that it installs, so that the result outlives it.
  async onSuccess() {
    rmSync('assets', { recursive: true, force: true });
    for (const name of ['prompts', 'adapters']) cpSync(`../../packages/${name}/assets`, 'assets', { recursive: true });
    for (const folder of cli.files) cpSync(`../cli/${folder}`, `assets/runtime/${folder}`, { recursive: true });
    // With it, an installed `pan` can set up an experiment.
    cpSync('dist', 'assets/runtime/dist', { recursive: true });
    const { name, version, license, type } = cli;
    writeFileSync('assets/runtime/package.json', JSON.stringify({ name, version, license, type }));
  },
});
