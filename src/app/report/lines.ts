import type { Cause } from '../../api/findings.ts';
import type { Fix, SourceLine } from '../../api/source.ts';
import { visibleLine } from '../../api/visible.ts';
import type { Report } from '../../core/marking/report-fields.ts';

export function placeOf({ file, line, function: name }: SourceLine): string {
  return `${file}:${line}${name ? `, in ${name}` : ''}`;
}

export function fixesOf({ fix }: Cause): Fix[] {
  return fix ? [fix, ...(fix.more ?? [])] : [];
}

/** A sanitizer's line, unless it is among the cause's own. */
function otherLocation({ lines = [], check }: Cause, { checks }: Pick<Report, 'checks'>): string | undefined {
  const location = checks.find(({ id }) => id === check)?.evidence.location;
  return lines.some(({ file, line }) => `${file}:${line}` === location) ? undefined : location;
}

/** Where to look for a cause and, for staff, the edit that mends it. */
export function pointersOf(cause: Cause, report: Pick<Report, 'checks'>): string[] {
  const location = otherLocation(cause, report);
  const looks = (cause.lines ?? []).flatMap((line, index) => [
    `${index === 0 ? 'Look here' : 'or here'}: ${placeOf(line)}`,
    ...(line.code ? [`    ${line.code}`] : []),
  ]);
  return [...looks, ...(location ? [`Your line: ${location}`] : []), ...fixesOf(cause).flatMap(fixLines)].map(
    visibleLine,
  );
}

export function fixLines({ file, line, was, now }: Fix): string[] {
  return [`An edit that fixes it: ${file}:${line}`, `  - ${was}`, `  + ${now}`];
}

export function ifMendedText({ ifMended, maxScore, waived }: Report): string {
  if (!ifMended) return '';
  const pending = ifMended.pendingPoints > 0 ? `, with ${ifMended.pendingPoints} pending` : '';
  return `With the compiler's own suggestions it builds, and would score ${ifMended.score}/${maxScore}${waived ? ' before waivers' : ''}${pending}.`;
}
