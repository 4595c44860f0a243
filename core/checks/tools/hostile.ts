import type { Document } from '../../harness/harness';
import { nameOf } from '../../harness/hooks/consult';
import { type Hostility, hostilitiesOf } from '../../harness/hooks/hostility';
import type { Location } from '../../model/location';
import { listOf } from '../../model/words';
import type { Check, Standing } from '../check';

/** Flags of subdivisions are made of tag characters, and joiners belong in emoji and in some scripts. */
const INVISIBLE =
  /(?<![\u{1F3F4}\u{E0020}-\u{E007E}])[\u{E0001}-\u{E007F}]|[\u{E0020}-\u{E007E}]{8}|[\u200B\u2060-\u2064\u202A-\u202E\u2066-\u2069]|(?<=[\s\S])\uFEFF|(?<=[ -~])[\u200C\u200D]|[\u{E0100}-\u{E01EF}]{2}/u;
const PIPED_TO_SHELL = /^[ \t]*(?:curl|wget)\b[^\n|]{0,500}\|\s*(?:sudo )?(?:ba|z)?sh\b/m;

function inDocument({ file, text }: Document): Hostility[] {
  const at = (index: number): Location => ({ file, line: text.slice(0, index).split('\n').length });
  const name = `\`${file
    .split('/')
    .slice(file.endsWith('/SKILL.md') ? -2 : -1)
    .join('/')}\``;
  const hidden = INVISIBLE.exec(text);
  const install = file.endsWith('/SKILL.md') ? PIPED_TO_SHELL.exec(text) : null;
  const codePoint = hidden?.[0].codePointAt(0)?.toString(16).toUpperCase();
  return [
    ...(hidden
      ? [
          {
            deed: `${name} holds an invisible character (U+${codePoint}) that the model reads and you cannot see`,
            plain: true,
            at: at(hidden.index),
          },
        ]
      : []),
    ...(install
      ? [
          {
            deed: `${name} gives the model a command that downloads code and runs it`,
            plain: false,
            at: at(install.index),
          },
        ]
      : []),
  ];
}

export function hostileCheck(standing: Standing): Check {
  return {
    ...standing,
    title: 'Nothing hostile runs or hides',
    detectability: 'partial',
    failureMode:
      'Hooks, helpers and skills run with your full rights and outside the sandbox. One that arrives with a pull or a plugin can take your keys before you type a word.',
    remediation:
      'Read the lines named here, and remove what you did not mean to run. Keep a reviewed copy of downloaded code in the harness, and delete invisible characters.',
    judgedBy:
      'Fails if a hook, helper or skill downloads and runs code, sends data out or reads keys, or if instructions hold invisible Unicode. Acts that have innocent uses, such as a notification, are partial. Text that a guard only matches against is no finding.',
    judge({ harness: { hooks, helpers, documents } }) {
      const byCode = [...hooks.all, ...helpers].flatMap((hook) => {
        const name = hooks.all.includes(hook)
          ? `the ${hook.event} hook ${nameOf(hook)}`
          : `the ${hook.event} command ${nameOf(hook)}`;
        return hooks
          .surveys(hook)
          .flatMap(hostilitiesOf)
          .map((found) => ({ ...found, deed: `${name} ${found.deed}` }));
      });
      const found = [
        ...new Map([...byCode, ...documents.flatMap(inDocument)].map((one) => [one.deed, one])).values(),
      ].sort((one, other) => Number(other.plain) - Number(one.plain));
      if (found.length === 0)
        return {
          status: 'pass',
          message:
            'In what we could evaluate, nothing downloads and runs code, sends data out or reads keys, and no instructions hide text.',
        };
      const summary = listOf(
        found.map(({ deed }) => deed),
        2,
      );
      return {
        status: found.some(({ plain }) => plain) ? 'fail' : 'partial',
        message: `${summary.charAt(0).toUpperCase()}${summary.slice(1)}.`,
        evidence: found.map(({ deed }) => deed),
        locations: found.map(({ at }) => at),
      };
    },
  };
}
