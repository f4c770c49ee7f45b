// What a copier does to C or C++. It shares no code with the comparison, so that a fault there cannot hide here.
import type { Random } from '../../reference/random.ts';

type Files = Record<string, string>;

const PIECE =
  /\/\/.*|\/\*[\s\S]*?\*\/|#(?:\\\n|.)*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\.?\d[\w.]*|\w+|->|::|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S/g;
const KEPT = new Set(
  `auto bool break case char class const constexpr continue default define delete do double else endif enum extern false
  float for goto if ifdef ifndef inline int long main namespace new nullptr NULL operator pragma private public return
  short signed size_t sizeof static static_cast std struct switch template this true typedef typename union unsigned
  using void while printf scanf getchar putchar cin cout string vector`.split(/\s+/),
);
const EXTRAS = ['unused = 0;', 'trace("here");', 'if (debug) steps++;', 'int spare = 1;'];

/** New names, comments and layout, with the functions shuffled and dealt into one to three files. */
export function disguised(files: Files, random: Random): Files {
  const names = new Map<string, string>();
  const newName = (name: string): string => {
    if (!names.has(name)) names.set(name, `${'qzv'.repeat(random.between(1, 4))}${names.size}`);
    return names.get(name) as string;
  };
  const renamed = (piece: string): string =>
    /^(["'.\d]|#\s*include)/.test(piece)
      ? piece
      : piece.replace(/\b[A-Za-z_]\w*/g, (word) => (KEPT.has(word) ? word : newName(word)));
  const written = (pieces: string[]): string =>
    pieces
      .map((piece) =>
        piece.startsWith('#')
          ? `\n${renamed(piece)}\n`
          : renamed(piece) + (/^[;{}]$/.test(piece) ? random.pick(['\n', '\n\n\t', ' ', ' /* mine */\n']) : ' '),
      )
      .join('');
  const parts = Object.values(files).flatMap(partsOf);
  const functions = parts.filter(isFunction).map((part) => ({ part, place: random.fraction() }));
  const texts = Array.from({ length: random.between(1, 3) }, () => '');
  texts[0] = written(parts.filter((part) => !isFunction(part)).flat());
  for (const { part } of functions.sort((a, b) => a.place - b.place))
    texts[random.between(0, texts.length - 1)] += written(part);
  return Object.fromEntries(texts.map((text, index) => [`part${index}.cpp`, text]));
}

/** With an idle statement after about one line in five that ends a statement in a function. */
export function withExtras(files: Files, random: Random): Files {
  const padded = (line: string): string => (random.chance(0.2) ? `${line} ${random.pick(EXTRAS)}` : line);
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, text.replace(/^[ \t]+.*;(?=\r?$)/gm, padded)]),
  );
}

/** Cut after each function. */
function partsOf(text: string): string[][] {
  const parts: string[][] = [[]];
  let depth = 0;
  for (const piece of text.match(PIECE) ?? []) {
    if (/^\/[/*]/.test(piece)) continue;
    const part = parts.at(-1) as string[];
    part.push(piece);
    depth += Number(piece === '{') - Number(piece === '}');
    if (depth === 0 && (piece === ';' || piece.startsWith('#') || isFunction(part))) parts.push([]);
  }
  return parts;
}

function isFunction(part: string[]): boolean {
  return part.at(-1) === '}' && part[part.indexOf('{') - 1] === ')';
}
