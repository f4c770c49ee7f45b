/** On top of the pages' own style: black on white, without fills. It is escaped as text, so it has no quotes and no `>`. */
export const PRINT_STYLE = `
@page { margin: 12mm; }
:root { color-scheme: light; --ink: #000; --soft: #444; --paper: #fff; --panel: none; --line: #999; --mark: none; --accent: #000; }
body { max-width: 186mm; font-size: 9.5pt; line-height: 1.25; }
h1 { margin-bottom: 4pt; font-size: 12pt; }
h2, h3 { margin: 0; font-size: 10pt; }
p { margin: 0 0 2pt; }
article { display: grid; grid-template-columns: 6mm minmax(0, 1fr); padding: 5pt 0; border-top: 1px solid var(--line); break-inside: avoid; }
#answers { margin-top: 4rem; break-before: page; }
.exhibits, .boards { display: flex; flex-wrap: wrap; gap: 3pt 14pt; align-items: flex-start; margin: 2pt 0; }
.code, .notes { flex: 1 1 55mm; min-width: 0; }
figure { overflow: visible; }
figcaption { color: var(--soft); font-size: 8pt; font-weight: 400; }
pre, code { font-size: 8pt; line-height: 1.25; }
figure pre { margin: 1pt 0; padding: 0 0 0 5pt; overflow: visible; white-space: pre-wrap; border-left: 1px solid var(--line); border-radius: 0; }
.code code { display: block; padding-left: 10ch; text-indent: -10ch; }
.board { --cell: 13pt; margin: 0; }
.board th { font-size: 6pt; }
.facts { flex-direction: row; gap: 0 7pt; max-width: 48mm; font-size: 8pt; }
.legend { margin: 2pt 0; font-size: 8pt; }
.legend code { padding: 0 2pt; }
.differs { outline-width: 1px; }
.asks { margin: 2pt 0 0; padding-left: 13pt; font-weight: 600; }
@media print {
  body, #answers { max-width: none; margin: 0; padding: 0; }
}
`;
