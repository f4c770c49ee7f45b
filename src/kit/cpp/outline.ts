const DIRECTIVE = /^[ \t]*#(?:.*\\\r?\n)*.*/gm;
const OPENS_FILE_SCOPE = /\b(namespace[\w\s:]*|extern\s*)$/;
const DECLARES_NO_VARIABLE =
  /^\s*(using|typedef|constexpr|const[^*]*$|$)|^\s*(struct|class|enum)[\w\s:]*(\{\s*\})?\s*$/;

/** Every character keeps its place. */
export function withoutDirectives(code: string): string {
  return code.replace(DIRECTIVE, (directive) => directive.replace(/[^\n]/g, ' '));
}

/**
 * What blanked code declares at file scope: directives, parameters and all within braces are blanked too, except in a
 * namespace. Every character keeps its place.
 */
export function outlineOf(code: string): string {
  const plain = withoutDirectives(code);
  const hiding: boolean[] = [];
  return plain.replace(/[{}()]|[^{}()]+/g, (piece, index: number) => {
    if (piece === '}' || piece === ')') hiding.pop();
    const isHidden = hiding.at(-1) ?? false;
    if (piece === '{') hiding.push(isHidden || !OPENS_FILE_SCOPE.test(plain.slice(Math.max(0, index - 80), index)));
    // The name of a function pointer stands in parentheses.
    if (piece === '(') hiding.push(isHidden || plain[index + 1] !== '*');
    return isHidden ? piece.replace(/[^\n]/g, ' ') : piece;
  });
}

/** A cheap test, to spare a compile. A prototype passes too: it looks like a constructor's call. */
export function mayDeclareVariables(code: string): boolean {
  const statements = outlineOf(code)
    .replace(/\)\s*\{\s*\}/g, '$&\0')
    .split(';')
    .slice(0, -1);
  return statements.some((text) => {
    const [afterFunctions = '', ...functions] = text.split('\0').reverse();
    // Straight after a body, a semicolon may end a lambda's declaration.
    return !DECLARES_NO_VARIABLE.test(afterFunctions) || (functions[0]?.includes('=') ?? false);
  });
}
