import { group } from 'd3-array';
import { partition, sum } from 'es-toolkit';
import { type Cause, type Check, type Evidence, isFailure } from '../../../api/findings.ts';
import type { Fix } from '../../../api/source.ts';
import { visible, visibleLine } from '../../../api/visible.ts';
import { count } from '../../../api/words.ts';
import type { Report } from '../../../core/marking/report-fields.ts';
import { momentOf, ownTitleOf } from '../failure.ts';
import { toJson } from '../json.ts';
import { fixesOf, fixLines, ifMendedText, placeOf } from '../lines.ts';
import { foldedLossesOf, leadingCauses, partName } from '../losses.ts';
import { type Markup, markup } from '../markup.ts';
import { notesOf, openQuestionsOf } from '../remarks.ts';
import { openingOf, orNothing, screensOf, UNSHOWN } from '../screens.ts';
import { listSection, page } from './page.ts';
import { runFigures } from './run-figures.ts';

const STANDINGS = {
  earned: ['good', '✓ earned'],
  broken: ['bad', '✗ broken'],
  unseen: ['bad', '✗ never seen'],
  pending: ['wait', '? pending'],
};

const SCENARIO_STANDINGS = { ...STANDINGS, earned: ['good', '✓ passed'], broken: ['bad', '✗ failed'] };

export function renderStudentPage(report: Report): string {
  const wasPlayed = report.checks.length > 0;
  const body = markup`<h1>${report.submission}</h1>
<p class="soft">${report.title}${report.partial && ' (only the rules tested)'}${report.provisional && ' (provisional)'}</p>
${headline(report)}
${report.problem !== null && markup`<pre>${report.problem}</pre>`}
${report.ifMended && markup`<p>${ifMendedText(report)}</p>${report.ifMended.fixes.map(fix)}`}
${report.score !== null && ledger(report)}
${report.review.length > 0 && questions(report)}
${report.hintDraft !== null && markup`<h2>A draft of the hint file</h2><pre>${report.hintDraft}</pre>`}
${failures(report)}
${wasPlayed && rulesTable(report)}
${report.manual.map(({ id, evidence, suggested }) => listSection(`For the ${id} mark${suggested === null ? '' : ` (suggested: ${suggested})`}`, evidence))}
${listSection('Notes', notesOf(report))}
<p class="soft">${Object.entries(report.provenance)
    .flatMap(([name, value]) => (value === null ? [] : [`${name}: ${value}`]))
    .join(' · ')}</p>`;
  return page(`${report.submission}: ${report.title}`, body, 'replay.js');
}

function headline({ score, maxScore, status, rules, scenariosAreRules }: Report): Markup {
  if (score === null)
    return markup`<p class="score wait">No score</p><p>The grader failed. This says nothing about the submission.</p>`;
  const parts = [...group(scenariosAreRules ? [] : rules, ({ part }) => part)].map(
    ([part, own]) =>
      `${partName(part)} ${sum(own.map(({ points }) => points))}/${sum(own.map(({ maxPoints }) => maxPoints))}`,
  );
  const remark = { 'needs-review': 'waits for a person', 'not-built': 'not built' }[status as string];
  return markup`<p class="score ${score === maxScore ? 'good' : remark ? 'wait' : ''}">${score}/${maxScore}</p><p>${[...parts, remark].filter(Boolean).join(' · ')}</p>`;
}

/** From the most that the machine awards down to the total, a line for each step. */
function ledger(report: Report): Markup {
  const { maxScore, override, late, score, total } = report;
  const losses =
    report.checks.length > 0
      ? foldedLossesOf(report)
      : [{ points: maxScore, name: 'not graded', explanation: 'Nothing could be run; the cause is above.' }];
  const pending = sum(report.rules.map(({ pendingPoints }) => pendingPoints));
  const overdrawn = sum(losses.map(({ points }) => points)) + pending - maxScore;
  const row = (points: string | number | null, name: string, explanation = ''): Markup =>
    markup`<tr><td class="number">${points}</td><td class="tight">${name}</td><td class="lines">${explanation}</td></tr>\n`;
  return markup`<h2>Where the points went</h2>
<table id="ledger">
${row(maxScore, 'possible')}
${losses.map(({ points, name, explanation }) => row(`−${points}`, name, explanation))}
${pending > 0 && row(`−${pending}`, 'pending', 'Not lost: a person will check these.')}
${overdrawn > 0 && row(`+${overdrawn}`, 'floor', 'A score is never below 0.')}
${override && row(`→ ${score}`, 'set by staff', override.reason)}
${report.manual.map(({ id, points, maxPoints, isExtra }) => row(points === null ? '' : `+${points}`, id, `${points === null ? 'Left to a person' : 'Given by a person'}, ${isExtra ? 'extra credit of up to' : 'out of'} ${maxPoints}.`))}
${late && row(`−${late.points}`, 'late', `${count(late.days, 'day')} late.`)}
<tr><th class="number">${total}</th><th colspan="2">${report.manual.some(({ points, isExtra }) => points === null && !isExtra) ? 'total so far' : 'total'}</th></tr>
</table>`;
}

function questions(report: Report): Markup {
  const items = openQuestionsOf(report).map(
    ({ text, screen }) =>
      markup`<li><div class="lines">${text}</div>${screen && screenFigure('The screen that raised it', screen)}</li>`,
  );
  return markup`<h2>For a person to decide</h2>\n<ul id="questions">${items}</ul>\n`;
}

function screenFigure(label: string, text: string): Markup {
  return markup`<figure><figcaption>${label}</figcaption><pre>${text}</pre></figure>`;
}

/** The script puts a stepper in place of the screens around the event. The last one stays, since the fault shows there. */
function screens(evidence: Evidence): Markup {
  const [last, around] = partition(screensOf(evidence), ({ when }) => when === 'end').map((some) =>
    some.map(({ label, text }) => screenFigure(label, text)),
  );
  const { screens: all = [], at } = evidence.play ?? {};
  const shown = all.map(({ input, text }) => ({ input: input && visibleLine(input), text: visible(orNothing(text)) }));
  const stepper = all.length > 0 && markup` class="replay" data-play="${toJson({ screens: shown, at }, 0).trimEnd()}"`;
  return markup`<p class="soft">${openingOf(evidence)}</p>
<div${stepper}><div class="boards">${around}</div></div>${last}`;
}

function failures(report: Report): Markup | false {
  const { checks, scenariosAreRules } = report;
  const failed = checks.filter((check) => check.scored && isFailure(check));
  const leading = leadingCauses(report).flatMap((cause) =>
    failed.filter(({ id }) => id === cause.check).map((check) => ({ check, cause })),
  );
  const rest = failed.filter((check) => !leading.some((one) => one.check === check));
  return (
    failed.length > 0 &&
    markup`<h2>Failures</h2>
${!scenariosAreRules && markup`<p class="soft">The ← and → keys step through a game.${failed.some(({ evidence }) => evidence.expected) && ' What differs has a dashed outline.'}</p>`}
${leading.map(({ check, cause }) => failure(check, cause))}
${[...group(rest, ({ rules }) => (scenariosAreRules ? 'failed' : `for ${rules.join(', ')}`))].map(
  ([label, own]) =>
    markup`<details><summary>${own.length} more ${label}</summary>\n${own.map((check) => failure(check))}</details>\n`,
)}`
  );
}

function fix(edit: Fix): Markup {
  return markup`<pre>${fixLines(edit).join('\n')}</pre>\n`;
}

function pointers(cause: Cause): Markup {
  const looks = (cause.lines ?? []).map(
    (line, index) =>
      markup`<p>${index === 0 ? 'Look here' : 'or here'}: ${placeOf(line)}</p>${line.code && markup`<pre>${line.code}</pre>`}\n`,
  );
  return markup`${looks}${fixesOf(cause).map(fix)}`;
}

function failure(check: Check, cause?: Cause): Markup {
  const explanation = cause?.explanation;
  const { frames = [], inputs = [], expected, actual, setup = [], unshown, location, output, replay } = check.evidence;
  const rules = check.rules.filter((rule) => rule !== check.id);
  const game = (frames.length > 0 || expected || actual) && toJson({ frames, inputs, expected, actual }, 0).trimEnd();
  return markup`<details class="failure"${explanation !== undefined && ' open'}>
<summary><b class="bad">✗</b> <b>${check.id}</b> <span class="soft">${rules.length > 0 && `${rules.join(', ')} · `}${momentOf(check) || check.verdict}</span></summary>
${explanation && markup`<p class="lines"><b>${explanation}</b></p>`}
<p>${ownTitleOf(check) && `${check.title}. `}${!explanation?.startsWith(check.message) && check.message}${location && ` Your line: ${location}.`}</p>
${cause && pointers(cause)}
${game && markup`<div class="replay" data-game="${game}"></div>`}
${screensOf(check.evidence).length > 0 ? screens(check.evidence) : !game && setup.length > 0 && markup`<p>Calls: <code>${setup.join('; ')}</code></p>`}
${runFigures(check.evidence)}${unshown && markup`<p>${UNSHOWN}</p><pre>${unshown}</pre>`}
${output && markup`<pre>${output}</pre>`}
${replay && markup`<p class="soft">See it: <code>${replay}</code></p>`}
</details>
`;
}

function rulesTable({ rules, scenariosAreRules }: Report): Markup {
  const [noun, words] = scenariosAreRules ? ['Scenario', 'Title'] : ['Rule', 'Statement'];
  const rows = rules.map(({ id, part, points, maxPoints, standing, statement }) => {
    const [tone, word] = (scenariosAreRules ? SCENARIO_STANDINGS : STANDINGS)[standing];
    return markup`<tr><td class="tight">${id}</td><td class="tight">${part}</td><td class="number">${points}/${maxPoints}</td><td class="tight ${tone}">${word}</td><td>${statement}</td></tr>\n`;
  });
  return markup`<h2>Every ${noun.toLowerCase()}</h2>
<div class="scroll"><table><tr><th>${noun}</th><th>Part</th><th class="number">Points</th><th>Result</th><th>${words}</th></tr>
${rows}</table></div>`;
}
