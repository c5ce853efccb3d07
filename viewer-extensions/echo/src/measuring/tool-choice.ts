import { calibrationsOf, regionArea } from '@chordae/domain/measuring/calibration.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { VIEWER_TOOLS } from '@chordae/domain/measuring/tools.ts';
import { type RegionKind, TOOL_REGIONS, type ViewerTool } from '@chordae/domain/measurements/entry.ts';

/** The kinds of region that the clip has, the largest first. */
function kindsIn(clip: Clip): RegionKind[] {
  const calibrations = calibrationsOf(clip);
  if ('problem' in calibrations) return [];
  return calibrations.toSorted((a, b) => regionArea(b.region) - regionArea(a.region)).map(({ kind }) => kind);
}

const toolsIn = (kind: RegionKind): ViewerTool[] => VIEWER_TOOLS.filter((tool) => TOOL_REGIONS[tool].includes(kind));

export const toolsFor = (clip: Clip): ViewerTool[] => [...new Set(kindsIn(clip).flatMap(toolsIn))];

/** What the reader means by a tool on this clip: the small 2D picture above a strip is seldom what they measure. */
export function toolMeant(clip: Clip, wanted: ViewerTool): ViewerTool | null {
  const [main] = kindsIn(clip);
  if (!main) return null;
  const tools = toolsIn(main);
  if (tools.includes(wanted)) return wanted;
  if (main === 'SPECTRAL' && (wanted === 'area' || wanted === 'volume')) return 'vti';
  return tools[0] ?? null;
}
