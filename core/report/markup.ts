import { plain } from './terminal';

/** Text that is safe to put in a page as it is. Only `html` makes one. */
class Markup {
  constructor(readonly source: string) {}
}
export type Html = Markup;

/** `false`, `null` and `undefined` leave nothing, so that a part can be conditional. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** A template whose every value is shown as text, unless it came from `html` too. Quote your attributes. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Html {
  const sources = parts.map((part, index) => part.replace(/\n\s+/g, '\n') + sourceOf(values[index]));
  return new Markup(sources.join(''));
}

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.map(sourceOf).join('');
  return String(content)
    .replace(/[^\n]+/g, plain)
    .replace(/[&<>"']/g, (character) => ENTITIES[character] ?? '');
}

/** A sentence in which backticks mark code. */
export function prose(text: string): Html {
  return html`${text.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? html`<code>${piece}</code>` : piece))}`;
}
