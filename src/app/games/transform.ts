// A bundle of its own, so that only a course with its own game pays for loading it.
import { transform } from 'sucrase';

/** An ES module as CommonJS, line for line, so that errors point at the source. */
export function toCommonJs(source: string, filePath: string): string {
  return transform(source, { transforms: ['imports'], disableESTransforms: true, filePath }).code;
}
