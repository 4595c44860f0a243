import { isUncertain } from '../../unknown';
import { doubtIn, isTrue, knownTextOf, textOf } from '../runtime/conversions';
import { raise } from '../runtime/errors';
import type { Interpreter } from '../runtime/interpreter';
import { iterate, listOf, withItems } from '../runtime/iteration';
import { builtinClass, library } from '../runtime/signatures';
import { typedFrom } from '../runtime/typed';
import { Native, type Value } from '../runtime/values';

const WORD_CHARACTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_';
const PLAIN_WORDS = /^[^'"\\#\t\r\n]*$/;
const SETTINGS = ['commenters', 'whitespace', 'wordchars', 'quotes', 'escape'] as const;

/** `shlex.shlex`, whose many settings guards change to find the operators in a command. */
class Lexer extends Native {
  readonly type = LEXER;
  readonly sets: Record<(typeof SETTINGS)[number], string>;
  splitsOnWhitespace = false;
  private position = 0;

  constructor(
    private readonly source: string,
    readonly posix: boolean,
    private readonly punctuation: string,
  ) {
    super();
    const extra = [...(punctuation ? '~-./*?=' : '')].filter((character) => !punctuation.includes(character));
    const wordchars = WORD_CHARACTERS + extra.join('');
    this.sets = { commenters: '#', whitespace: ' \t\r\n', wordchars, quotes: `'"`, escape: '\\' };
  }

  override property(_: Interpreter, name: string): Value | undefined {
    if (name === 'eof') return this.posix ? null : '';
    const setting = SETTINGS.find((each) => each === name);
    return setting && this.sets[setting];
  }

  override assign(py: Interpreter, name: string, value: Value): boolean {
    const setting = SETTINGS.find((each) => each === name);
    if (setting) this.sets[setting] = knownTextOf(py, value);
    if (name === 'whitespace_split') this.splitsOnWhitespace = isTrue(py, value);
    return setting !== undefined || name === 'whitespace_split';
  }

  override *iterate(py: Interpreter): Iterable<Value> {
    if (isUncertain(this.source)) {
      py.mayRaise('ValueError', this.source);
      yield* iterate(py, py.derived(this.source));
    } else for (let token = this.next(py); token !== undefined; token = this.next(py)) yield token;
  }

  next(py: Interpreter): string | undefined {
    const { source, sets, punctuation, posix } = this;
    if (!this.splitsOnWhitespace && /[\u0080-\uffff]/.test(source)) py.run.unsupported('splitting text outside ASCII');
    let token: string | undefined;
    let inOperator = false;
    while (this.position < source.length) {
      const character = source.charAt(this.position++);
      const isQuote = sets.quotes.includes(character);
      if (sets.whitespace.includes(character)) {
        if (token !== undefined) break;
      } else if (sets.commenters.includes(character)) {
        this.position = source.indexOf('\n', this.position) + 1 || source.length;
        if (posix && token !== undefined) break;
      } else if (inOperator) {
        if (!punctuation.includes(character)) return this.pushedBack(token);
        token += character;
      } else if (posix && sets.escape.includes(character)) token = (token ?? '') + this.take('No escaped character');
      else if (isQuote && posix) token = (token ?? '') + this.quoted(character);
      else if (isQuote && token === undefined) return character + this.quoted(character) + character;
      else if (
        sets.wordchars.includes(character) ||
        isQuote ||
        (this.splitsOnWhitespace && !punctuation.includes(character))
      )
        token = (token ?? '') + character;
      else if (token !== undefined) return this.pushedBack(token);
      else if (punctuation.includes(character)) [token, inOperator] = [character, true];
      else return character;
    }
    return token;
  }

  private pushedBack(token: string | undefined): string | undefined {
    this.position -= 1;
    return token;
  }

  private take(complaint: string): string {
    return this.source[this.position++] ?? raise('ValueError', complaint);
  }

  private quoted(quote: string): string {
    let text = '';
    for (
      let character = this.take('No closing quotation');
      character !== quote;
      character = this.take('No closing quotation')
    ) {
      if (this.posix && quote === '"' && this.sets.escape.includes(character)) {
        const escaped = this.take('No escaped character');
        text += escaped === quote || escaped === character ? escaped : character + escaped;
      } else text += character;
    }
    return text;
  }
}

const LEXER = builtinClass<Lexer>('shlex.shlex', {
  'get_token()': (py, self) => {
    const { done, value } = self.iterate(py)[Symbol.iterator]().next();
    return done ? (self.posix ? null : '') : value;
  },
});

function quote(py: Interpreter, value: Value): string {
  const text = textOf(py, value);
  if (isUncertain(text)) return `'${py.run.derived(text)}'`;
  return /^[\w@%+=:,./-]+$/.test(text) ? text : py.run.bounded(`'${text.replaceAll("'", `'"'"'`)}'`);
}

export const SHLEX = library({
  'split(text, comments=, posix=)': (py, text, comments = false, posix = true) => {
    if (doubtIn(text)) {
      py.mayRaise('ValueError', doubtIn(text));
      return typedFrom(py, 'list', doubtIn(text));
    }
    if (text === null) py.run.unsupported('splitting `None`');
    if (typeof text === 'string' && PLAIN_WORDS.test(text)) return py.run.bounded(text).split(' ').filter(Boolean);
    const lexer = new Lexer(py.run.bounded(textOf(py, text)), isTrue(py, posix), '');
    lexer.splitsOnWhitespace = true;
    if (!isTrue(py, comments)) lexer.sets.commenters = '';
    return listOf(py, lexer);
  },
  'shlex(text, infile=, posix=, punctuation_chars=)': (py, text, _, posix = false, punctuation = false) =>
    new Lexer(
      py.run.bounded(textOf(py, text)),
      isTrue(py, posix),
      punctuation === true ? '();<>|&' : knownTextOf(py, punctuation || ''),
    ),
  'quote(text)': quote,
  'join(words)': (py, words) => withItems(py, words, (items) => items.map((item) => quote(py, item)).join(' ')),
});
