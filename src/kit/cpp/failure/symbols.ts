import { uniq } from 'es-toolkit';
import { listed } from '../../../api/words.ts';

/** As GNU's two linkers, LLVM's and Apple's say it. */
const UNDEFINED = /undefined reference to [`'‘](.+)['’]$|undefined symbol: (.+)$|^ +"(.+)", referenced from:$/gm;
const DOUBLED = /multiple definition of [`'‘](.+?)['’](?:;|$)|duplicate symbol:? '?(.+?)'?(?: in:)?$/gm;
const MOST_NAMED = 5;

export function undefinedSymbols(messages: string): string[] {
  return symbolsIn(messages, UNDEFINED);
}

/** What a linker missed or found twice, in a sentence each. */
export function symbolFaults(messages: string): string[] {
  const lacking = undefinedSymbols(messages);
  const classes = lacking.flatMap((name) => /^(?:vtable|typeinfo) for (.+)/.exec(name)?.[1] ?? []);
  const others = lacking.filter((name) => !/^_?main$|^(vtable|typeinfo) for /.test(name));
  const doubled = symbolsIn(messages, DOUBLED);
  return [
    ...(lacking.some((name) => /^_?main$/.test(name)) ? ['No file defines main.'] : []),
    ...(others.length > 0 ? [`${subject(others)} used but never defined.`] : []),
    ...(classes.length > 0 ? [`A virtual function of ${listed(uniq(classes))} is declared but never defined.`] : []),
    ...(doubled.length > 0 ? [`${subject(doubled)} defined more than once.`] : []),
  ];
}

function symbolsIn(messages: string, pattern: RegExp): string[] {
  return uniq([...messages.matchAll(pattern)].map(([, ...names]) => asWritten(names.find(Boolean) ?? '')));
}

function asWritten(symbol: string): string {
  return symbol
    .replace(
      /std::(__\w+::)?basic_string<char, std::(__\w+::)?char_traits<char>, std::(__\w+::)?allocator<char> ?> ?/g,
      'std::string ',
    )
    .replace(/ (?=[,)&*>])|\[abi:\w+\]/g, '')
    .replace(/(?<=^.{120}).+/, '…');
}

function subject(names: string[]): string {
  const rest = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return `${listed([...names.slice(0, MOST_NAMED), ...rest])} ${names.length === 1 ? 'is' : 'are'}`;
}
