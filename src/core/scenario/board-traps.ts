import type { YamlFile } from '../yaml-file.ts';

const HOW = 'write "board: |" and the rows under it, all indented alike, with _ for an empty cell';

/** YAML reads a drawn board as comments, folded text or syntax unless it stands under `|`. */
export function adviseOnBoards(file: YamlFile): void {
  for (const match of file.text.matchAll(/^( *)board *:[ \t]*(.*)((?:\n(?:\1[ #-].*)?(?=\n|$))*)/gim)) {
    const [whole, , value = '', below = ''] = match;
    const belowStart = match.index + whole.length - below.length;
    const unquoted = /^ *- *(?![ "']).*/m.exec(below);
    if (value.startsWith('>')) {
      file.complainAt(belowStart - value.length, `">" folds the board's rows into one line; ${HOW}`);
    } else if (value.startsWith('|')) {
      const rows = [...below.matchAll(/^( *)\S.*/gm)];
      const margin = rows[0]?.[1]?.length ?? 0;
      const outdented = rows.find(
        ([, spaces = '']) => spaces.length < margin && spaces.length > (match[1]?.length ?? 0),
      );
      if (outdented) file.complainAt(belowStart + outdented.index, `this row is indented less than the first; ${HOW}`);
    } else if (unquoted || /^\[\s*[^\s"']/.test(value)) {
      const place = unquoted ? belowStart + unquoted.index + unquoted[0].indexOf('-') : belowStart - value.length;
      file.complainAt(place, `in an unquoted list YAML takes # for a comment and refuses @; ${HOW}`);
    } else if (!/^["'[*&]/.test(value) && (/^#|\s#\S/.test(value) ? !/^ *-/m.test(below) : /^ +[^\s-]/m.test(below))) {
      file.complainAt(match.index, `without "|" YAML joins the rows and takes # for a comment; ${HOW}`);
    }
  }
}
