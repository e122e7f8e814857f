import type { Stage } from '../measure/stage.ts';
import type { Case } from './case.ts';
import { planned, uninstalled } from './stages.ts';

const ROWS: [string, Stage, string][] = [
  ['a first install', uninstalled, '--claude'],
  ['a first install for all hosts', uninstalled, '--all'],
  ['an update', planned, '--claude'],
  ['an uninstall', planned, '--claude --uninstall'],
];

export const INSTALLER: Case[] = ROWS.map(([what, stage, flags]) => ({
  kind: 'installer',
  name: `pan-install: ${what}`,
  stage,
  line: `pan-install ${flags} --local --yes`,
}));
