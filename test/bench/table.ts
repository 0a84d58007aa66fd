// The tables of docs/performance.md. Several parts add rows to one table, so they are printed at the end.
import { median, quantile } from './timing.js';

export const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en-US');
export const ms = (value) => `${figure(value)} ms`;

/** The median, and in brackets the 10th and the 90th percentile. */
function spreadOf(ratios) {
  const spread = ` (${figure(quantile(ratios, 0.1))} to ${figure(quantile(ratios, 0.9))})`;
  return `${figure(median(ratios))}x${ratios.length > 1 ? spread : ''}`;
}

/** A bound and whether it holds. One that does not fails the run. */
export function must(bound, holds) {
  if (!holds) process.exitCode = 1;
  return `${bound}: ${holds ? 'met' : '**missed**'}`;
}

const lineOf = (cells) => `| ${cells.join(' | ')} |`;

function table(title, ...columns) {
  const lines = [];
  return {
    add(...cells) {
      lines.push(lineOf(cells));
      console.error(`  ${cells.join('; ')}`);
    },
    print() {
      const head = [`\n### ${title}\n`, lineOf(columns), `|${'---|'.repeat(columns.length)}`];
      if (lines.length > 0) console.log([...head, ...lines].join('\n'));
    },
  };
}

export const TABLES = {
  speed: table('Speed', 'Work', 'Time', 'Against', 'Its time', 'Ratio', 'Must reach', 'Aim'),
  serving: table('Serving', 'What', 'Measured', 'Must reach'),
};

function addRatio(isFaster, { work, against, bound, aim }, { first, second, ratios }) {
  const shown = isFaster ? ratios.map((ratio) => 1 / ratio) : ratios;
  const reaches = (times) => (isFaster ? median(shown) >= times : median(shown) <= times);
  TABLES.speed.add(
    work,
    ms(first),
    against,
    ms(second),
    `${spreadOf(shown)}${isFaster ? ' faster' : ''}`,
    bound === undefined ? '' : must(`${bound}x`, reaches(bound)),
    aim === undefined ? '' : `${aim}x: ${reaches(aim) ? 'met' : 'not met'}`,
  );
}

/** A row for work that may take `bound` times as long as what it is measured against. */
export const atMost = (row, times) => addRatio(false, row, times);

/** A row for work that must be `bound` times as fast. */
export const fasterBy = (row, times) => addRatio(true, row, times);
