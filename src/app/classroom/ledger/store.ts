import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pick } from 'es-toolkit';
import type { Report } from '../../../core/marking/report-fields.ts';
import { readIfThere, writeWhole } from '../../../host/files.ts';
import { hashOf } from '../../../host/hash.ts';
import { foldName } from '../same-name.ts';
import type { Identity } from '../student.ts';
import { KeptFiles } from './kept-files.ts';
import { lostRecords } from './lost.ts';
import { isReport, migrateRecord, withKinds } from './migrate.ts';
import { type Arrivals, type Inputs, LEDGER_VERSION, newRecord, type StudentRecord } from './record.ts';
import { type Access, jsonIn, readSealed, type Twins, writeSealed } from './sealed.ts';

const ARRIVALS = [
  'key',
  'name',
  'id',
  'isAnonymous',
  'members',
  'formerNames',
  'slug',
  'handIns',
  'current',
  'rival',
  'unread',
] as const;

/** The students of a results folder. `records` is the staff's and holds hidden scenarios; `students` is for handing back. */
export class Store {
  readonly folder: string;
  readonly files: KeptFiles;
  /** A sentence for each file that was found damaged. */
  readonly damage: string[] = [];
  /** Some record is of format version 1. */
  isMigrating = false;
  /** By folded slug, since a file system may not tell letter case apart. */
  readonly #records = new Map<string, StudentRecord>();
  /** A hash of each record as it is on disk. */
  readonly #saved = new Map<string, string>();

  readonly #forgotten: StudentRecord[] = [];

  readonly #access: Access;
  /** When each record that `reload` read had been written. */
  readonly #writtenAt = new Map<string, number>();

  constructor(folder: string, access: Access = 'mending') {
    this.folder = folder;
    this.#access = access;
    this.files = new KeptFiles(this.#path('handed-in'));
    if (access === 'read-only') this.reload();
    else this.#open();
  }

  /** For a reader that stays open while runs come and go: takes in the records that have changed. */
  reload(): void {
    const slugs = this.#namesIn('', '.record.json');
    const present = new Set(slugs.map(foldName));
    for (const key of this.#records.keys()) if (!present.has(key)) this.#records.delete(key);
    for (const slug of slugs) {
      const at = statSync(this.#twins(slug).path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (this.#writtenAt.get(slug) !== at) this.#load(slug);
      this.#writtenAt.set(slug, at);
    }
    this.#resumeIntake();
  }

  get records(): StudentRecord[] {
    return [...this.#records.values()];
  }

  create({ key, name, id }: Identity): StudentRecord {
    const safe = [
      ...name
        .normalize()
        .replace(/[^\p{L}\p{N}_-]+/gu, '-')
        .replace(/^-|-$/g, ''),
    ]
      .slice(0, 40)
      .join('');
    const isFree = safe !== '' && !this.#records.has(foldName(safe));
    const slug = isFree ? safe : `${safe || 'student'}-${hashOf(key).slice(0, 6)}`;
    return this.#add(newRecord({ key, name, id, slug }));
  }

  save(record: StudentRecord): void {
    const hash = hashOf(JSON.stringify(record));
    if (this.#saved.get(record.slug) !== hash) writeSealed(this.#twins(record.slug), record);
    this.#saved.set(record.slug, hash);
  }

  /** A download counts for all of its students or for none, wherever the run is stopped. */
  beginIntake(): void {
    for (const record of this.#forgotten.splice(0)) this.#setAside(record);
    const arrivals = this.records.map((record) => pick(record, ARRIVALS));
    writeSealed(this.#intake(), { formatVersion: LEDGER_VERSION, arrivals });
  }

  /** Once every record has been saved. */
  endIntake(): void {
    const { path, copy } = this.#intake();
    for (const file of [copy, path]) rmSync(file, { force: true });
  }

  /** On disk only from `beginIntake`, so that a run that is refused forgets nobody. */
  forget(record: StudentRecord): void {
    this.#forgotten.push(record);
    this.#records.delete(foldName(record.slug));
    this.#saved.delete(record.slug);
  }

  /** Named by what went into it, so that earlier reports stay and a record never points at the wrong one. */
  saveReport(record: StudentRecord, inputs: Inputs, report: Report): void {
    const text = JSON.stringify(report);
    writeWhole(this.reportPath(record.slug, inputs), text);
    Object.assign(record, { inputs, reportSeal: hashOf(text) });
  }

  hasReport(record: StudentRecord): boolean {
    return record.reportSeal ? Boolean(this.#sealedReport(record)) : Boolean(this.readReport(record));
  }

  readReport(record: StudentRecord): Report | undefined {
    const report = jsonIn(this.#sealedReport(record));
    return isReport(report) ? withKinds(report) : undefined;
  }

  reportPath(slug: string, inputs: Inputs): string {
    return this.#path(`${slug}.${hashOf(JSON.stringify(inputs))}.report.json`);
  }

  pagePaths({ slug }: StudentRecord): { html: string; json: string } {
    const stem = join(this.folder, 'students', slug);
    return { html: `${stem}.html`, json: `${stem}.json` };
  }

  #open(): void {
    const { folder } = this;
    const slugs = new Set([...this.#namesIn('', '.record.json'), ...this.#namesIn('copies', '.json')]);
    const unreadable = [...slugs].filter((slug) => !this.#load(slug));
    const forgotten = new Set(this.#namesIn('forgotten', '.json'));
    const isAccountedFor = (slug: string): boolean => this.#records.has(foldName(slug)) || forgotten.has(slug);
    for (const record of lostRecords(folder, unreadable, isAccountedFor)) {
      this.damage.push(`${this.#twins(record.slug).path} is damaged or gone, and so is its copy.`);
      this.#add(record);
    }
    this.#resumeIntake();
  }

  /** Its reports and files stay. */
  #setAside(record: StudentRecord): void {
    const { path, copy } = this.#twins(record.slug);
    writeWhole(this.#path('forgotten', `${record.slug}.json`), JSON.stringify(record));
    for (const file of [copy, path, ...Object.values(this.pagePaths(record))]) rmSync(file, { force: true });
  }

  #sealedReport({ slug, inputs, reportSeal }: StudentRecord): Buffer | undefined {
    const bytes = inputs && readIfThere(this.reportPath(slug, inputs));
    return bytes && (!reportSeal || reportSeal === hashOf(bytes)) ? bytes : undefined;
  }

  #load(slug: string): boolean {
    const twins = this.#twins(slug);
    const { content, isDamaged } = readSealed(twins, this.#access, (stored) => {
      const migrated = migrateRecord(stored);
      this.isMigrating ||= migrated !== undefined;
      return migrated;
    });
    if (!content) return false;
    // A file-syncing service leaves such copies, as "ada (conflicted copy).record.json".
    if (foldName(content.slug) !== foldName(slug)) {
      this.damage.push(`${twins.path} is a stray copy of ${content.name}'s record, and was not read. Remove it.`);
      if (this.#access === 'mending') rmSync(twins.copy, { force: true });
      return true;
    }
    if (isDamaged) this.damage.push(`${twins.path} was damaged or gone. It was rebuilt from its copy.`);
    this.#saved.set(content.slug, hashOf(JSON.stringify(content)));
    this.#add(content);
    return true;
  }

  #resumeIntake(): void {
    const { content, isDamaged } = readSealed<{ arrivals: Arrivals[] }>(this.#intake(), this.#access);
    if (isDamaged && !content)
      this.damage.push(`${this.#intake().path} is damaged. Give the download of the run that was stopped again.`);
    for (const arrivals of content?.arrivals ?? [])
      this.#add({ ...(this.#records.get(foldName(arrivals.slug)) ?? newRecord(arrivals)), ...arrivals });
  }

  #add(record: StudentRecord): StudentRecord {
    this.#records.set(foldName(record.slug), record);
    return record;
  }

  #namesIn(within: string, ending: string): string[] {
    const names = existsSync(this.#path(within)) ? readdirSync(this.#path(within)) : [];
    return names.flatMap((name) =>
      name.endsWith(ending) && !name.startsWith('.') ? name.slice(0, -ending.length) : [],
    );
  }

  #twins(slug: string): Twins {
    return { path: this.#path(`${slug}.record.json`), copy: this.#path('copies', `${slug}.json`) };
  }

  #intake(): Twins {
    return { path: this.#path('intake.json'), copy: this.#path('intake.copy.json') };
  }

  #path(...parts: string[]): string {
    return join(this.folder, 'records', ...parts);
  }
}
