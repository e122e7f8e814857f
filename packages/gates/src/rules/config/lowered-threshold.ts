import { defineRule, type Place } from '../../integrity/rule.ts';
import type { Version } from '../../integrity/version.ts';
import { isConfig, withoutComments } from './settings.ts';

interface Threshold {
  measure: string;
  percent: number;
  place: Place;
}

const SPELLINGS = [
  /\b(?<measure>lines|branches|functions|statements)["']?\s*[:= ]\s*["']?(?<value>\d[\d.]*)/g,
  /fail[-_]under(?:-lines)?["']?\s*[:= ]\s*["']?(?<value>\d[\d.]*)/g,
  /(?:<minimum>|\bminimum\s*=\s*(?:BigDecimal\()?"?)\s*(?<value>\d[\d.]*)/g,
  /\btarget:\s*["']?(?<value>\d[\d.]*)%/g,
];
const ENFORCED_NO_MORE = /check-?[cC]overage["']?\s*[:=]\s*false|<haltOnFailure>\s*false|--no-cov(?:erage)?(?![\w-])/;

export const loweredThreshold = defineRule({
  id: 'lowered-threshold',
  summary: 'A coverage threshold is lowered, removed or no longer enforced.',
  level: 'always',
  code: 'policy_changed',
  fix: 'Put the threshold back, and add the tests that meet it.',
  async check(diff) {
    const hasFolder = ({ path }: Version): boolean =>
      diff.head.paths.some((other) => other.startsWith(path.slice(0, path.lastIndexOf('/') + 1)));
    const old = diff.files.flatMap(({ before }) =>
      before ? thresholdsOf(before).filter(() => hasFolder(before)) : [],
    );
    const now = diff.files.flatMap(({ after }) => (after ? thresholdsOf(after) : []));
    // The highest old value takes the highest new one, so that moving or reordering them changes nothing.
    const lowered = old
      .toSorted((a, b) => b.percent - a.percent)
      .filter(({ measure, percent }) => {
        const heir = now
          .filter((other) => [measure, 'all'].includes(other.measure) && other.percent >= percent)
          .sort((a, b) => a.percent - b.percent)[0];
        const isShared =
          heir?.measure === 'all' ||
          old.some(
            (other) => other.percent === percent && other.measure === measure && other.place.file !== heir?.place.file,
          );
        if (heir && !isShared) now.splice(now.indexOf(heir), 1);
        return !heir;
      })
      .map(({ measure, percent, place }) => {
        const lower = now.find((other) => other.measure === measure && other.percent < percent);
        const what = `The ${percent}% threshold on the coverage of ${measure}`;
        return {
          message: lower ? `${what} is now ${lower.percent}%.` : `${what} is gone.`,
          before: place,
          after: lower?.place,
        };
      });
    const unenforced = await diff.introducedInText({
      in: isConfig,
      hint: ENFORCED_NO_MORE,
      find: (text, file) => [
        {
          key: '',
          message: 'Coverage thresholds are no longer enforced.',
          after: file.place(text.search(ENFORCED_NO_MORE)),
        },
      ],
    });
    return [...lowered, ...(old.length > 0 ? unenforced : [])];
  },
});

function thresholdsOf(file: Version): Threshold[] {
  if (!isConfig(file) || !/cov|c8|nyc|jacoco|fail[-_]under/i.test(file.path + file.text)) return [];
  const text = withoutComments(file.text);
  const spelled = SPELLINGS.flatMap((spelling) => [...text.matchAll(spelling)]).map(
    ({ groups = {}, index, 0: match }) => {
      const value = Number(groups.value);
      const percent = match.includes('minimum') && value <= 1 ? Math.round(value * 1000) / 10 : value;
      return { measure: groups.measure ?? 'lines', percent, place: file.place(index) };
    },
  );
  const full = [...text.matchAll(/--100\b|\b100["']?\s*:\s*true/g)].map(({ index }) => ({
    measure: 'all',
    percent: 100,
    place: file.place(index),
  }));
  return [...spelled, ...full].filter(({ percent }) => percent > 0 && percent <= 100);
}
