import type { Colors } from 'picocolors/types.js';
import type { Report } from '../../core/marking/report-fields.ts';
import { gradescopeResults } from './gradescope.ts';
import { renderStudentPage } from './html/student-page.ts';
import { toJson } from './json.ts';
import { renderJunit } from './junit.ts';
import { renderTap } from './tap.ts';
import { renderText } from './text.ts';

export interface RenderOptions {
  colours: Colors;
  verbose?: boolean;
}

export const RENDERERS = {
  text: (report, { colours, verbose }) => renderText(report, colours, verbose),
  json: (report) => toJson(report),
  html: renderStudentPage,
  junit: renderJunit,
  tap: renderTap,
  gradescope: (report) => toJson(gradescopeResults(report)),
} satisfies Record<string, (report: Report, options: RenderOptions) => string>;

export type Format = keyof typeof RENDERERS;
