import { type Findings, uncheckedRule } from '../../../api/findings.ts';
import type { Trial } from '../../../api/trial.ts';
import { listed } from '../../../api/words.ts';
import { baseName } from '../../../kit/cpp/includes.ts';
import { PARTS } from '../rules.ts';
import type { Settings } from '../settings.ts';
import type { Program } from './program.ts';
import { signatureFindings } from './signatures.ts';
import type { StudentStatic } from './statics.ts';

/** Signatures, global variables, and what could not be checked. Globals count only in a whole grade. */
export function inspect(
  program: Program,
  trials: Trial[],
  settings: Settings,
  isWholeSuite: boolean,
): Partial<Findings> {
  const signatures = signatureFindings(program.bindings);
  const globals = isWholeSuite ? globalFindings(program, settings) : {};
  const unchecked = uncheckedFindings(
    program,
    trials.every(({ observation }) => observation.checksLeaks),
  );
  return {
    ...signatures,
    ...globals,
    checks: [signatures, unchecked].flatMap(({ checks = [] }) => checks),
    notes: [program, signatures, globals, unchecked].flatMap(({ notes = [] }) => notes),
    warnings: program.warnings,
    provenance: { kind: program.kind, sanitizers: Boolean(program.plainEndpoint) },
  };
}

function globalFindings({ kind, statics }: Program, { deductions: rates }: Settings): Partial<Findings> {
  if (kind !== 'source') return {};
  if (!statics)
    return {
      review: [
        {
          kind: 'globals-unchecked',
          text: 'Global variables could not be checked, because that needs readelf on Linux. Look for them by eye.',
        },
      ],
    };
  const isWaived = ({ isNeverWritten }: StudentStatic): boolean => isNeverWritten && rates.waiveUnwrittenGlobals;
  return {
    deductions: statics
      .filter((variable) => !variable.isLocal && !variable.mayBeCourses && !isWaived(variable))
      .map((variable) => ({ reason: 'global-variable', points: rates.globalVariable, detail: detailOf(variable) })),
    notes: statics.flatMap((variable) => {
      const remark = remarkOn(variable, isWaived(variable));
      return remark ? [`${detailOf(variable)} ${remark}`] : [];
    }),
  };
}

function detailOf({ file, line, name }: StudentStatic): string {
  return `${file}:${line} ${name}`;
}

function remarkOn(variable: StudentStatic, isWaived: boolean): string | undefined {
  if (variable.isLocal)
    return 'is a static local. It is not charged, but it keeps its value from one game to the next.';
  if (variable.mayBeCourses)
    return `is a global, but is not charged, since it may be the course's own. With the course's ${baseName(variable.file)} in provided/, the grader can tell.`;
  if (variable.isConstInNameOnly)
    return 'is const, but is charged: it has a mutable member, or the program changes what it points to.';
  if (!variable.isNeverWritten) return undefined;
  return `seems never to be written; with const ${variable.pointsToConstant ? 'also after the * ' : ''}it would be free.${isWaived ? ' The course waives it.' : ' Staff may waive it.'}`;
}

/** What this way of handing in, or this machine, leaves unchecked. */
function uncheckedFindings(program: Program, checksLeaks: boolean): Partial<Findings> {
  if (program.kind === 'protocol')
    return {
      notes: [
        'A protocol program is judged on its play alone. Signatures, leaks, overflows and global variables were not checked.',
      ],
    };
  if (program.kind === 'executable')
    return {
      notes: [
        'An executable cannot show overflows or global variables, so those were not checked; they need the source.',
      ],
    };
  const unchecked = [...(program.plainEndpoint ? [] : ['memory-safety']), ...(checksLeaks ? [] : ['end-game'])];
  const message = `${listed(unchecked)} cannot be checked without working sanitizers.`;
  return {
    checks: unchecked.flatMap((rule) => PARTS.map((part) => uncheckedRule(rule, part, message))),
  };
}
