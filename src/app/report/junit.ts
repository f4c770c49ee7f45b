import { group } from 'd3-array';
import type { Report } from '../../core/marking/report-fields.ts';
import { type Markup, markup } from './markup.ts';
import { type TestCase, testCasesOf } from './test-cases.ts';

export function renderJunit(report: Report): string {
  const cases = testCasesOf(report);
  const { score, maxScore, total, status, waived } = report;
  const facts = { score, maxScore, total, status, waived: waived?.join(', ') ?? null };
  const properties = Object.entries(facts).map(
    ([name, value]) => value !== null && markup`<property name="${name}" value="${value}"/>`,
  );
  const suites = [...group(cases, ({ group }) => group)].map(
    ([group, own], index) => markup`  <testsuite name="${group}" ${countsOf(own)}>
${index === 0 && markup`    <properties>${properties}</properties>\n`}${own.map(caseOf)}  </testsuite>
`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${report.title}: ${report.score === null ? 'no score' : `${report.score}/${report.maxScore}`}" ${countsOf(cases)}>
${suites}</testsuites>
`.text;
}

function countsOf(cases: TestCase[]): Markup {
  const number = (wanted: TestCase['outcome']): number => cases.filter(({ outcome }) => outcome === wanted).length;
  return markup`tests="${cases.length}" failures="${number('failed')}" errors="${number('error')}" skipped="${number('skipped')}"`;
}

function caseOf({ group, name, outcome, message, detail }: TestCase): Markup {
  const tag = outcome === 'failed' ? 'failure' : outcome;
  const inside = outcome !== 'passed' && markup`<${tag} message="${message}">${detail}</${tag}>`;
  return markup`    <testcase classname="${group}" name="${name}">${inside}</testcase>\n`;
}
