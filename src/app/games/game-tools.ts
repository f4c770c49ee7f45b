// A bundle of its own, so that only a course with its own game pays for loading it.
import { transform } from 'sucrase';

// The main bundle has only the parts of zod that it uses. Schemas from either copy work in the other.
export * as z from 'zod';

/** An ES module as CommonJS, line for line, so that errors point at the source. */
export function toCommonJs(source: string, filePath: string): string {
  return transform(source, { transforms: ['imports'], disableESTransforms: true, filePath }).code;
}
