import type { Colors } from 'picocolors/types.js';
import type { Report } from '../judge/report.ts';
import { renderText } from './text.ts';

export interface RenderOptions {
  colours: Colors;
  verbose?: boolean;
}

export const RENDERERS = {
  text: (report, { colours, verbose }) => renderText(report, colours, verbose),
  json: (report) => toJson(report),
} satisfies Record<string, (report: Report, options: RenderOptions) => string>;

export type Format = keyof typeof RENDERERS;

/** JSON lets C1 controls through, and a terminal would obey them. */
export function toJson(value: unknown): string {
  const text = JSON.stringify(value, null, 2);
  return `${text.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}
