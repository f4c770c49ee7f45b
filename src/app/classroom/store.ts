import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { group } from 'd3-array';
import { pick, sum } from 'es-toolkit';
import { UsageError } from '../../api/errors.ts';
import type { Report } from '../../core/marking/report-fields.ts';
import { writeWhole } from '../../host/files.ts';
import { hashOf } from '../../host/hash.ts';
import { ifMendedText } from '../report/lines.ts';
import { withKinds } from './migrate.ts';
import type { Student } from './student.ts';

/** All that a machine grade depends on. A rerun grades again only if one of them has changed. */
export type Inputs = Record<'submission' | 'cases' | 'rubric' | 'hints' | 'compiler' | 'version', string>;

/** What the class's tables need of a report. */
export interface Summary
  extends Pick<
    Report,
    | 'status'
    | 'score'
    | 'maxScore'
    | 'total'
    | 'late'
    | 'override'
    | 'provisional'
    | 'brokenRules'
    | 'review'
    | 'questions'
    | 'problemKind'
    | 'deductions'
  > {
  problem: string | null;
  /** A person has looked, and lets the grade stand. */
  isAccepted?: boolean;
  parts: Record<string, number>;
  pending: number;
  manual: Record<string, number | null>;
  causes: { rule: string; explanation: string; isKnown: boolean }[];
}

export interface StudentRecord extends Omit<Student, 'load'> {
  formatVersion: 1;
  /** The name of this student's files. */
  slug: string;
  /** Missing until the machine has given a grade. */
  inputs?: Inputs;
  /** Every machine grade so far, oldest first. */
  history: { at: string; score: number | null; status: string; because: string[] }[];
  /** Why the last attempt failed on our side. Any earlier grade still stands. */
  failure?: string;
  /** Which submission staff had before them when they wrote their present decisions. */
  decided?: { decisions: string; submission: string };
  /** The student's report as last written, and a hash of all that went into it. */
  published?: { hash: string; summary: Summary };
}

/** A class's folder. `records` is the staff's and holds hidden scenarios; `students` is for handing back. */
export class Store {
  readonly folder: string;
  readonly records = new Map<string, StudentRecord>();
  readonly #slugs = new Set<string>();

  constructor(folder: string) {
    this.folder = folder;
    const names = existsSync(join(folder, 'records')) ? readdirSync(join(folder, 'records')) : [];
    for (const name of names.filter((one) => one.endsWith('.record.json'))) {
      const record = this.#read<StudentRecord>(name);
      if (!record) continue;
      if (record.formatVersion !== 1)
        throw new UsageError(`${join(folder, 'records', name)} was written by a later version of grade`);
      if (record.published) record.published.summary = withKinds(record.published.summary);
      this.records.set(record.key, record);
      this.#slugs.add(record.slug.toLowerCase());
    }
  }

  recordOf({ key, name, id, isMarkedLate }: Student): StudentRecord {
    const known = this.records.get(key) ?? { formatVersion: 1, key, slug: this.#newSlug(name, key), history: [] };
    const record = { ...known, name, id, isMarkedLate };
    this.records.set(key, record);
    return record;
  }

  /** Those who were in an earlier download and are not in this one. */
  recordsBeyond(students: Student[]): StudentRecord[] {
    const present = new Set(students.map(({ key }) => key));
    return [...this.records.values()].filter(({ key }) => !present.has(key));
  }

  save(record: StudentRecord): void {
    writeWhole(join(this.folder, 'records', `${record.slug}.record.json`), JSON.stringify(record));
  }

  /** Named by what went into it, so that earlier reports stay and a record never points at the wrong one. */
  saveReport({ slug }: StudentRecord, inputs: Inputs, report: Report): void {
    writeWhole(join(this.folder, 'records', reportName(slug, inputs)), JSON.stringify(report));
  }

  hasReport({ slug, inputs }: StudentRecord): boolean {
    return inputs !== undefined && existsSync(join(this.folder, 'records', reportName(slug, inputs)));
  }

  readReport({ slug, inputs }: StudentRecord): Report | undefined {
    const report = inputs && this.#read<Report>(reportName(slug, inputs));
    return report && withKinds(report);
  }

  pagePath({ slug }: StudentRecord, extension: 'html' | 'json'): string {
    return join(this.folder, 'students', `${slug}.${extension}`);
  }

  /** A file that a power cut left empty counts as missing, and is made again. */
  #read<Content>(name: string): Content | undefined {
    try {
      return JSON.parse(readFileSync(join(this.folder, 'records', name), 'utf8')) ?? undefined;
    } catch (error) {
      if (error instanceof SyntaxError || (error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    }
  }

  #newSlug(name: string, key: string): string {
    const safe = [...name.replace(/[^\p{L}\p{N}_-]+/gu, '-').replace(/^-|-$/g, '')].slice(0, 40).join('');
    const slug =
      safe === '' || this.#slugs.has(safe.toLowerCase()) ? `${safe || 'student'}-${hashOf(key).slice(0, 6)}` : safe;
    this.#slugs.add(slug.toLowerCase());
    return slug;
  }
}

export function summaryOf(report: Report): Summary {
  const { status, score, maxScore, total, late, override, provisional, brokenRules, review, deductions } = report;
  const errorLine = report.problem
    ?.split('\n')
    .slice(1)
    .find((line) => /\berror\b|undefined reference/.test(line));
  const ifMended = ifMendedText(report);
  return {
    ...{ status, score, maxScore, total, late, override, provisional, brokenRules, review, deductions },
    ...pick(report, ['questions', 'problemKind']),
    problem:
      report.problem &&
      [report.problem.split('\n')[0], errorLine, ifMended && `(${ifMended})`].filter(Boolean).join('\n'),
    parts: Object.fromEntries(
      [...group(report.rules, ({ part }) => part)].map(([part, own]) => [part, sum(own.map(({ points }) => points))]),
    ),
    pending: sum(report.rules.map(({ pendingPoints }) => pendingPoints)),
    manual: Object.fromEntries(report.manual.map(({ id, points }) => [id, points])),
    causes: report.causes.map(({ rule, explanation, mistake }) => ({
      rule,
      explanation,
      isKnown: mistake !== undefined,
    })),
  };
}

function reportName(slug: string, inputs: Inputs): string {
  return `${slug}.${hashOf(JSON.stringify(inputs))}.report.json`;
}
