import type { Grade } from '../model/rubric';
import { type Content, type Html, html, prose } from './markup';
import frame from './page.css?raw';

export type Tone = 'bad' | 'leak' | 'warn' | 'good' | 'unsure' | 'info' | 'plain';

const GRADE_TONES: Readonly<Record<Grade, Tone>> = { A: 'good', B: 'good', C: 'warn', D: 'warn', F: 'bad' };

export interface Page {
  readonly title: string;
  /** What kind of report this is, above everything else. */
  readonly kind: string;
  /** CSS of our own, beside page.css. */
  readonly styles?: string;
  readonly body: Content;
  readonly footer: Content;
}

/** One file that needs nothing else. Its policy forbids scripts and requests, whatever it came to hold. */
export function page({ title, kind, styles = '', body, footer }: Page): string {
  const head = html`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>`;
  const rest = html`</head>
    <body>
    <header class="masthead"><strong>Harness Scorecard</strong><span>${kind}</span></header>
    <main>${body}</main>
    <footer>${footer}</footer>
    </body>
    </html>`;
  return `${head.source}\n<style>\n${frame}${styles.replace(/\/\*.*\*\/\n/g, '')}</style>\n${rest.source}\n`;
}

export interface Section {
  readonly id: string;
  readonly title: string;
  readonly lead?: string;
  readonly body: Content;
}

/** A list of contents, then the sections. */
export function sections(all: readonly (Section | false)[]): Html {
  const shown = all.filter((section) => section !== false);
  return html`<nav aria-label="Contents">${shown.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
    ${shown.map(
      ({ id, title, lead, body }) =>
        html`<section id="${id}"><h2>${title}</h2>${lead && html`<p class="lead">${prose(lead)}</p>`}
          ${body}</section>`,
    )}`;
}

/** Each row's first cell heads it. `kind` is a class of page.css; in a narrow window, most kinds stack their cells. */
export function table(headings: readonly Content[], rows: readonly (readonly Content[])[], kind = 'stacked'): Html {
  return html`<table class="${kind}">
    <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
    <tbody>${rows.map(
      ([first, ...cells]) => html`<tr><th scope="row">${first}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>
      `,
    )}</tbody></table>`;
}

/** Named values; those with nothing to say are left out. */
export function facts(entries: Readonly<Record<string, Content>>): Html {
  return html`<dl class="facts">${Object.entries(entries).map(
    ([name, value]) => value && html`<dt>${name}</dt><dd>${value}</dd>`,
  )}</dl>`;
}

export function bullets(sentences: readonly string[]): Html | false {
  return sentences.length > 0 && html`<ul>${sentences.map((sentence) => html`<li>${prose(sentence)}</li>`)}</ul>`;
}

export function tag(tone: Tone, label: Content): Html {
  return html`<span class="tag ${tone}">${label}</span>`;
}

export function callout(tone: Tone, body: Content): Html {
  return html`<div class="callout ${tone}">${body}</div>`;
}

export function gradeMark(grade: Grade, size: 'large' | 'small' = 'small'): Html {
  return html`<span class="grade ${size} ${GRADE_TONES[grade]}" role="img" aria-label="Grade ${grade}">${grade}</span>`;
}

/** A bar whose parts are shares of one. It only repeats a number that stands beside it. */
export function bar(parts: readonly (readonly [tone: Tone, share: number])[]): Html {
  return html`<span class="bar" aria-hidden="true">${parts.map(
    ([tone, share]) => share > 0 && html`<i class="${tone}" style="width:${(share * 100).toFixed(1)}%"></i>`,
  )}</span>`;
}
