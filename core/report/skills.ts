import { type Fault, faultsOfSkill, type SkillExport, type SkillListing, type SkillSummary } from '../model/extensions';
import { formatLocation } from '../model/location';
import { plural } from '../model/words';
import { type Colour, PAGE_WIDTH, type Paint, plain, wrapped } from './terminal';

function faultLines(faults: readonly Fault[], indent: number, paint: Paint): string[] {
  return faults.flatMap((fault) => [
    `${' '.repeat(indent)}${paint.dim(plain(formatLocation(fault)))}`,
    ...wrapped(fault.message, indent + 2, paint.width),
  ]);
}

function totals({ count, invalid, listing_tokens }: SkillListing): string {
  const cost = `about ${listing_tokens} tokens in each conversation (an estimate)`;
  return `${plural(count, 'skill')}, ${invalid} invalid. The listing costs ${cost}.`;
}

/** Of several skills, only those with something to mend are shown. */
export function consoleValidation(listing: SkillListing, paint: Paint): string {
  const shown = listing.skills.filter((skill) => listing.count === 1 || faultsOfSkill(skill).length > 0);
  return [
    ...shown.flatMap((skill) => [...validationLines(skill, listing.count === 1, paint), '']),
    totals(listing),
  ].join('\n');
}

function validationLines(skill: SkillSummary, isAlone: boolean, paint: Paint): string[] {
  const group = (title: string, colour: Colour, lines: readonly string[]): string[] =>
    lines.length > 0 ? [`  ${paint[colour](title)}`, ...lines] : [];
  const extensions = skill.extensions.map(({ key, line }) => `${key} (line ${line})`).join(', ');
  return [
    `${paint.bold(plain(skill.name))}: ${skill.valid ? paint.green('valid') : paint.red('invalid')}`,
    ...(isAlone ? wrapped(skill.description, 2, paint.width) : []),
    ...group('Specification errors', 'red', faultLines(skill.errors, 4, paint)),
    ...group('Claude Code extensions, which other agents ignore', 'cyan', wrapped(extensions, 4, paint.width)),
    ...group('Errors in Claude Code extensions', 'red', faultLines(skill.extension_errors, 4, paint)),
    ...group('Warnings', 'yellow', faultLines(skill.warnings, 4, paint)),
  ];
}

export function consoleListing(listing: SkillListing, paint: Paint): string {
  const width = listing.skills.reduce((widest, { name }) => Math.max(widest, plain(name).length), 'Skill'.length);
  const row = (name: string, tokens: string, rest: string): string =>
    `${name.padEnd(width)}  ${tokens.padStart(6)}  ${rest}`;
  const room = paint.width ? Math.max(paint.width - width - 12, 30) : Math.max(PAGE_WIDTH - width, 70);
  const rows = listing.skills.flatMap(({ name, listing_tokens, description, valid, errors, extension_errors }) => {
    const [start = '', more] = wrapped(description, 0, room);
    const text = `${valid ? '' : `${paint.red('invalid')}  `}${start}${more ? ' …' : ''}`;
    return [
      row(plain(name), String(listing_tokens), text).trimEnd(),
      ...faultLines([...errors, ...extension_errors].slice(0, 1), 2, paint),
    ];
  });
  return [
    ...(rows.length > 0 ? [paint.bold(row('Skill', 'Tokens', 'Description')), ...rows, ''] : []),
    totals(listing),
  ].join('\n');
}

export function consoleExport(exports: readonly SkillExport[], folder: string, paint: Paint): string {
  const done = exports.filter(({ status }) => status !== 'skipped').length;
  return [
    ...exports.flatMap(({ name, status, reason, files, left_out }) => [
      reason === null
        ? `${paint.green(status)}  ${plain(name)} (${plural(files.length, 'file')})`
        : `${paint.red(status)}   ${plain(`${name}: ${reason}`)}`,
      ...left_out.map((entry) => `  ${paint.yellow('left out')} ${plain(`${entry.path}: ${entry.reason}`)}`),
    ]),
    '',
    `${done} of ${plural(exports.length, 'skill')} exported to ${plain(folder)}`,
  ].join('\n');
}
