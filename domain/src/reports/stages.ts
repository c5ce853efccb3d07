import DEFAULTS from '@chordae/templates/reports/stages.json' with { type: 'json' };

/** The stages of a type of study, rest first: the site's `rwmaPlotLabels`, otherwise the usual ones. */
export function stageLabels(studyType: string, siteLabels: Record<string, string[]> = {}): string[] {
  return { ...(DEFAULTS as Record<string, string[]>), ...siteLabels }[studyType] ?? [];
}
