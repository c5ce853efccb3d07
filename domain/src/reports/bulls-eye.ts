import { LEVELS, SEGMENTS, WALL_SCORES, type Segment, type WallScore } from './wall-motion.ts';

const RING_WIDTH = 28;
const OUTER_RADIUS = 94;
const INK = '#39424e';

function point(radius: number, degrees: number): [x: string, y: string] {
  const angle = (degrees * Math.PI) / 180;
  return [(radius * Math.cos(angle)).toFixed(2), (-radius * Math.sin(angle)).toFixed(2)];
}

function drawSegment(segment: Segment, index: number, score: WallScore): string {
  const outer = OUTER_RADIUS - LEVELS.indexOf(segment.level) * RING_WIDTH;
  const inner = segment.level === 'apical' ? 0 : outer - RING_WIDTH;
  const at = (radius: number, degrees: number): string => point(radius, degrees).join(' ');
  const outline =
    `M${at(outer, segment.from)}A${outer} ${outer} 0 0 0 ${at(outer, segment.to)}` +
    `L${at(inner, segment.to)}A${inner} ${inner} 0 0 1 ${at(inner, segment.from)}Z`;
  const [x, y] = point(outer - RING_WIDTH / 2, (segment.from + segment.to) / 2);
  const { fill, ink } = WALL_SCORES[score];
  return (
    `<g data-segment="${index + 1}"><path d="${outline}" fill="${fill}" stroke="${INK}" stroke-width="0.8"/>` +
    `<text x="${x}" y="${y}" dy="4" font-size="12" font-weight="600" fill="${ink}">${score === '-' ? '' : score}</text></g>`
  );
}

const WALL_NAMES = ['Anterior', 'Lateral', 'Inferior', 'Septal']
  .map((name, quarter) => {
    const placed = name === 'Inferior' ? 'y="108"' : `y="-101" transform="rotate(${quarter * 90})"`;
    return `<text ${placed} font-size="10" fill="currentColor">${name}</text>`;
  })
  .join('');

/** The 16-segment plot, for the page and the PDF alike. Each score is printed, so it survives a fax. */
export function bullsEyeSvg(scores: readonly WallScore[]): string {
  const segments = SEGMENTS.map((segment, index) => drawSegment(segment, index, scores[index] ?? '-')).join('');
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-112 -112 224 224" text-anchor="middle">${segments}${WALL_NAMES}</svg>`;
}
