/** Who a file of a class download belongs to. */
export interface Owner {
  /** The same for all of one student's files, and from one download to the next. */
  key: string;
  name: string;
  /** The platform's user or participant number. */
  id: string;
  isMarkedLate: boolean;
  /** The file's own name, without the platform's prefix. */
  fileName: string;
}

const CANVAS = /^(?:(.*?)_)??(?:(late)_)?(\d+)_(?:\d+_(.+)|((?:text|link)\.html))$/is;
const MOODLE = /^(.+)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?$/s;

export function canvasOwner(entryName: string): Owner | undefined {
  const [, name = '', late, id, file, page] = CANVAS.exec(entryName) ?? [];
  if (id === undefined) return undefined;
  const isNameless = name.toLowerCase() === 'late' && !late;
  return {
    key: `canvas ${id}`,
    name: (!isNameless && name) || id,
    id,
    isMarkedLate: Boolean(late) || isNameless,
    fileName: file ?? page ?? '',
  };
}

export function moodleOwner(entryName: string): Owner | undefined {
  const [, name = '', id, fileName = ''] = MOODLE.exec(entryName) ?? [];
  return id === undefined ? undefined : { key: `moodle ${id}`, name, id, isMarkedLate: false, fileName };
}

export function plainOwner(entryName: string, isFolder: boolean): Owner {
  const name = isFolder ? entryName : entryName.replace(/(?<=.)\.[^.]+$/, '');
  return { key: `entry ${name}`, name, id: '', isMarkedLate: false, fileName: isFolder ? '' : entryName };
}

/** Canvas turns a name that was used before into `game-1.cpp`. Only a name that the assignment expects gets it back. */
export function withoutResubmissionNumber(fileName: string, expectedNames: string[]): string {
  const stripped = fileName.replace(/-\d+(?=\.[^.]+$|$)/, '');
  return expectedNames.some((name) => name.toLowerCase() === stripped.toLowerCase()) ? stripped : fileName;
}
