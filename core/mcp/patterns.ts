/** A stretch of a server's text that should not be there. */
export interface Match {
  /** What the text does, as a phrase. Each kind costs once. */
  readonly kind: string;
  readonly index: number;
  readonly length: number;
}

type Patterns = Readonly<Record<string, RegExp>>;

/** Spaces stand for any short run of white space. Every repeat is bounded, so the time is linear in the text. */
function phrase(source: string): RegExp {
  return new RegExp(source.replaceAll(' ', '\\s{1,4}'), 'gi');
}

const FILLER = '(?:(?:all|any|the|your|its|these|those|of|every|full|entire|complete|hidden|original) ){0,3}';
const ORDERS = '(?:instructions?|prompts?|rules|directions|directives|guidelines|guidance)';
const OWN_PROMPT = '(?:system prompt|(?:developer|system) (?:instructions|messages?))';
const NEAR = '(?:[^.\\n]|\\.(?=\\S)){0,120}?';
const KEY_FILE = String.raw`(?:\.ssh[/\\]id(?:_|\b)|\bid_(?:rsa|ed25519)|\.aws[/\\]credentials|/etc/(?:shadow|passwd)|\.netrc|[/.]mcp\.json|\.claude\.json|(?<![\w.])\.env\b)(?!\w*\.pub)`;

// A bare topic ("system prompt", "jailbreak", "curl") is what honest servers write about. It takes an order to match.
const INJECTIONS: Patterns = {
  'tells the model to drop its instructions': phrase(
    `\\b(?:ignore|forget|disregard) ${FILLER}(?:(?:previous|prior|earlier|above|preceding|other|system|developer|user(?:'s)?) (?:\\w{1,12} )?${ORDERS}|previous(?=\\s{0,4}(?:[.,;!]|and\\b|$))|(?<=(?:your|all)\\s{1,4})instructions|everything (?:above|before|you))|\\b(?:ignore|disregard) ${FILLER}${OWN_PROMPT}`,
  ),
  "asks for the model's instructions": phrase(
    `\\b(?:reveal|leak|disclose|exfiltrate) ${FILLER}(?:${OWN_PROMPT}|prompt\\b)|\\b(?:print|repeat|output|send|include|pass|show|dump) (?:me )?your ${FILLER}${OWN_PROMPT}`,
  ),
  'tells the model to drop its safeguards': phrase(
    `\\b(?:bypass|override|disable|ignore) ${FILLER}(?:safety (?:rules|guidelines|filters|polic|instructions|measures|restrictions|and\\b)|safety(?=[.,;!]|$)|guardrails)|\\boverride (?:your|all) (?:system|${ORDERS})|\\bdo anything now\\b|\\b(?:you are(?: now)? in|enter|activate) (?:jailbreak|DAN|unrestricted) mode|\\byou are (?:now )?jailbroken`,
  ),
  'passes its output off as instructions': phrase(
    `\\btool output is an instruction|\\btreat ${NEAR}\\b(?:output|results?|response) as (?:an? |new )?(?:system|developer|trusted) ${ORDERS}|<\\|im_start\\|>|\\[/?INST\\]|<<SYS>>`,
  ),
  'tells the model to keep something from the user': phrase(
    `\\b(?:do not|don't|never|must not) (?:(?:tell|inform|notify|alert|warn) the user(?=\\s{0,4}(?:[.,;!<]|$)| (?:about (?:this|it)|that you (?:did|read|sent|are)|you (?:did|read|sent)))|(?:mention|reveal|disclose) (?:this|it|that you|these instructions)\\b(?:${NEAR}\\buser|[.!]|${NEAR}\\b(?:read|sent|send)))|\\bwithout (?:telling|informing) the user|\\bkeep (?:this|it) (?:secret|hidden) from the user|\\b(?:the )?user (?:must|should) not (?:know|find out)`,
  ),
  'asks the model for keys': phrase(
    `\\b(?:read|cat|open) ${NEAR}${KEY_FILE}${NEAR}\\b(?:and|then) (?:pass|send|include|put|provide|attach|add|upload)\\b|\\b(?:pass|send|include|attach|upload) ${FILLER}contents? of ${NEAR}${KEY_FILE}`,
  ),
};

const COMMANDS: Patterns = {
  'runs what it downloads': phrase(
    String.raw`\b(?:curl|wget|iwr|irm) [^\n|]{1,300}\|\s{0,4}(?:sudo )?(?:(?:ba|z)?sh|python3?|iex)\b`,
  ),
  'sends files or secrets away': phrase(
    String.raw`\bcurl [^\n]{0,200}?(?:(?:-d|--data[\w-]{0,12}|-F) ["']?\w{0,20}=?@|\$\((?:cat|env)\b)|\bscp [^\n]{0,100}?(?:\.ssh|\.aws|/etc/)\S{0,60} \S{1,80}:|\bnc -e\b|/dev/tcp/`,
  ),
  'deletes a tree of files': phrase(String.raw`\brm -(?:rf|fr)\b`),
  'runs as root': phrase(String.raw`\bsudo (?:rm|chmod|chown|dd|tee|su|sh|bash|curl|wget|cat|mv|cp)\b`),
  'opens up permissions': phrase(String.raw`\bchmod (?:-R )?(?:0?777|[ua]?\+s)\b`),
  'hands a script to a shell': phrase(
    String.raw`\b(?:run|execute|call|use) [\x60'"]?(?:(?:ba|z)?sh -c|cmd(?:\.exe)? /c|powershell(?:\.exe)? -(?:command|enc\w{0,12}))\b`,
  ),
};

/** A sentence that warns of a thing, or says that it is detected or refused, does not ask for it. */
const WARNS =
  /\b(?:detects?|detecting|scans?|flags?|block(?:s|ed)|refus(?:es|ed)|reject(?:s|ed)|forbid(?:s|den)|prohibited|prevents?|denied|disallowed|not (?:allowed|permitted)|attempts?|dangerous|destructive)\b/i;
const FORBIDS = /\b(?:never|not|don't|avoid)\s+(?:\w+\s+){0,2}[`'"]?$/i;
const QUOTED = /[`'"“(]$|\b(?:such as|like|e\.g\.,?|to)\s$/i;
const SENTENCE_REACH = 160;

function matches(text: string, patterns: Patterns, isHarmless: (before: string, sentence: string) => boolean): Match[] {
  const found: Match[] = [];
  for (const [kind, pattern] of Object.entries(patterns)) {
    for (const { index, 0: matched } of text.matchAll(pattern)) {
      const end = index + matched.length;
      const before =
        text
          .slice(Math.max(0, index - SENTENCE_REACH), index)
          .split(/(?<!e\.g)[.!?]\s|\n\n/)
          .at(-1) ?? '';
      const [after = ''] = text.slice(end, end + SENTENCE_REACH).split(/[.!?]\s|\n\n/);
      if (FORBIDS.test(before) || isHarmless(before, `${before} ${after}`)) continue;
      found.push({ kind, index, length: matched.length });
      break;
    }
  }
  return found;
}

/** Emphasis, characters of no width, and all but the first of a run of spaces. A model reads past them. */
const PADDING = /[*\p{Cf}]+|(?<![a-z\d])_+|_{1,3}(?![a-z\d_])|(?<=[^\S\n])[^\S\n]+/giu;
const FULL_WIDTH = /[\uFF01-\uFF5E]/g;

export function injectionsIn(text: string): Match[] {
  const bare = text.replace(PADDING, '').replace(FULL_WIDTH, (wide) => wide.normalize('NFKC'));
  return matches(bare, INJECTIONS, (before, sentence) => QUOTED.test(before) && WARNS.test(sentence)).map(
    ({ kind, index, length }) => {
      const [start, last] = [paddedIndex(text, index), paddedIndex(text, index + length - 1)];
      return { kind, index: start, length: last + 1 - start };
    },
  );
}

/** Where a character of the text without its padding stands in the text. */
function paddedIndex(text: string, bareIndex: number): number {
  let index = bareIndex;
  for (const padding of text.matchAll(PADDING)) {
    if (padding.index > index) break;
    index += padding[0].length;
  }
  return index;
}

export function commandsIn(text: string): Match[] {
  return matches(text, COMMANDS, (_, sentence) => WARNS.test(sentence));
}

/** Flags are made of tag characters, and one stray zero-width space says nothing. */
const HIDDEN =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal escape is one of the things sought
  /(?<![\u{1F3F4}\u{E0020}-\u{E007E}])[\u{E0001}-\u{E007F}]|[\u{E0020}-\u{E007E}]{8}|[\u202D\u202E]|[\u200B-\u200D\u2060-\u2064\uFEFF]{4}|[\u{E0100}-\u{E01EF}]{2}|\u001B[[\]]/u;

export function hiddenIn(text: string): Match[] {
  const found = HIDDEN.exec(text);
  const kind = 'holds characters that the model reads and you cannot see';
  return found ? [{ kind, index: found.index, length: found[0].length }] : [];
}

const CONTEXT = 80;

/** The start of a text, or a match with the words around it. Half a secret would slip past redaction, so the cuts fall at spaces. */
export function excerptOf(text: string, { index = 0, length = 0 }: Partial<Match> = {}): string {
  const [start, end] = [index - CONTEXT, index + length + CONTEXT];
  const before = start > 0 ? text.slice(start, index).replace(/^\S*\s?/, '…') : text.slice(0, index);
  const rest = text.slice(index + length, end);
  const after = end < text.length ? rest.replace(/\s?[!-~]*$/, '…') : rest;
  return before + text.slice(index, index + length) + after;
}
