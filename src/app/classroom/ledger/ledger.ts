import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { noSettings, readSettings, SETTINGS_FILE, type Settings } from './settings.ts';
import { Store } from './store.ts';

/** A results folder, as it was found. */
export interface Ledger {
  folder: string;
  store: Store;
  settings: Settings;
  /** It has students but no settings: it is of format version 1, or both copies of them are lost. */
  lacksSettings: boolean;
}

export function openLedger(folder: string): Ledger {
  mkdirSync(folder, { recursive: true });
  const { settings, isDamaged } = readSettings(folder);
  const store = new Store(folder);
  if (isDamaged) {
    const outcome = settings ? 'was damaged or gone. It was rebuilt from its copy' : 'is damaged, and so is its copy';
    store.damage.unshift(`${join(folder, SETTINGS_FILE)} ${outcome}.`);
  }
  return {
    folder,
    store,
    settings: settings ?? settingsShownBy(store),
    lacksSettings: !settings && store.records.length > 0,
  };
}

/** The little that reports tell of how they were made. */
function settingsShownBy(store: Store): Settings {
  const settings = noSettings();
  let newest = '';
  for (const record of store.records) {
    const report = store.readReport(record);
    const at = record.history.at(-1)?.at ?? '';
    settings.isWhole ||= !report?.partial;
    if (!report || at < newest) continue;
    settings.assignment = { game: report.assignment, title: report.title };
    newest = at;
  }
  return settings;
}
