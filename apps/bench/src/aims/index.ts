import type { Aim } from './aim.ts';
import { checkCostAim } from './check-cost.ts';
import { doubleAim } from './double.ts';
import { ledgerAim } from './ledger.ts';
import { loopAim } from './loop.ts';
import { mutationAim } from './mutation.ts';
import { staticRulesAim } from './static-rules.ts';

const falseAlarmsAim: Aim = {
  name: 'false alarms',
  measure: async () => [
    { what: 'Real commits refused: run `false-alarms` on repositories', unit: '%', bound: 'at most', limit: 0.7 },
  ],
};

export const AIMS: Aim[] = [falseAlarmsAim, staticRulesAim, checkCostAim, ledgerAim, loopAim, mutationAim, doubleAim];
