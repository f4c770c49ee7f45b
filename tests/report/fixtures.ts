import { wholeCheck } from '../../src/api/findings.ts';
import { summaryOf } from '../../src/app/classroom/ledger/summary.ts';
import { withMarks } from '../../src/core/marking/with-marks.ts';
import { RULES, reportOf } from '../support/findings.ts';
import { assignment } from '../support/model.ts';

/** That of `reportOf`: 14 points, and an oral of 30. */
export const course = { ...assignment, shares: RULES.map((id) => ({ id, part: 'A', maxPoints: 2 })) };

export const marked = (report, decisions) => withMarks(report, decisions, { latePerDay: 5 });

export const rowOf = (name, report) => ({ name, id: '', slug: name, history: [], ...summaryOf(report) });

export const failed = (id, rule, evidence = {}, more = {}) =>
  wholeCheck({ id, title: id, rules: [rule], part: 'A', verdict: 'failed', evidence, ...more });

/** Each check is the one that shows a cause. */
export const failing = (checks, more = {}) =>
  reportOf({
    checks,
    causes: checks.map(({ id, rules: [rule] }) => ({ rule, explanation: `It gets ${rule} wrong.`, check: id })),
    ...more,
  });

const frameOf = (glyph) => ({ rows: Array(9).fill(`#${glyph}......#`), facts: { score: 0, state: 'onGoing' } });

/** Two turns on a 9x9 board, of which the second is wrong. */
export const GAME = {
  turn: 2,
  inputs: ['d', 's'],
  frames: [frameOf('C'), frameOf('C')],
  expected: frameOf('@'),
  actual: frameOf(' '),
  legend: [{ glyph: '@', meaning: 'ghost' }],
  headings: [[], [], [{ row: 3, column: 1, direction: 'left' }]],
};

export const globals = (...points) =>
  points.map((one, index) => ({ reason: 'global-variable', points: one, detail: `game.cpp:${index + 1} n` }));

export const textOf = (html) =>
  html
    .replace(/<(style|script)\b.*?<\/\1>/gs, '')
    .replace(/<[^>]*>/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

/** The text of each cell, row by row. */
export const tableIn = (html, id) =>
  [...new RegExp(`<table id="${id}".*?</table>`, 's').exec(html)[0].matchAll(/<tr.*?<\/tr>/gs)].map(([row]) =>
    [...row.matchAll(/<t[dh][ >].*?<\/t[dh]>/gs)].map(([cell]) => textOf(cell)),
  );

export const numberIn = (text) => Number(text.replace('−', '-')) || 0;
