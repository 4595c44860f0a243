import type { Report } from '../model/report';
import type { Grade } from '../model/rubric';

const COLOURS: Readonly<Record<Grade, string>> = {
  A: '#1a7f37',
  B: '#4c9a2a',
  C: '#b08800',
  D: '#bc4c00',
  F: '#cf222e',
};
const LABEL_WIDTH = 55;

/** A flat SVG. It holds none of the harness's text. */
export function badge({ grade, score_truth, without_policy }: Report): string {
  // A badge has no room for the warning that such a grade needs.
  const [value, colour, valueWidth] =
    score_truth.status === 'insufficient' ? ['unknown', '#6e7781', 61] : [grade, COLOURS[grade], 23];
  const label = `harness: ${value}${without_policy ? ` (${without_policy.grade} without its policy)` : ''}`;
  const width = LABEL_WIDTH + valueWidth;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="20" role="img" aria-label="${label}">
<title>${label}</title>
<clipPath id="corners"><rect width="${width}" height="20" rx="3"/></clipPath>
<g clip-path="url(#corners)">
<rect width="${LABEL_WIDTH}" height="20" fill="#555"/>
<rect x="${LABEL_WIDTH}" width="${valueWidth}" height="20" fill="${colour}"/>
</g>
<g fill="#fff" text-anchor="middle" font-family="Verdana,Geneva,DejaVu Sans,sans-serif" font-size="11">
<text x="${LABEL_WIDTH / 2}" y="14">harness</text>
<text x="${LABEL_WIDTH + valueWidth / 2}" y="14" font-weight="${value === grade ? 'bold' : 'normal'}">${value}</text>
</g>
</svg>
`;
}
