import { warmable } from '@chordae/ui/warmable.tsx';
import { useOhif } from '@chordae/viewer-echo/ohif/session.ts';
import type { Panel } from '@chordae/viewer-echo/ohif/types.ts';
import type { WorkPaneProps } from '@chordae/viewer-reporting/WorkPane.tsx';
import type { ComponentType } from 'react';

export const workPane = warmable(async () => (await import('@chordae/viewer-reporting/WorkPane.tsx')).WorkPane);
export const DocumentsPane = warmable(
  async () => (await import('@chordae/viewer-reporting/documents/DocumentsPane.tsx')).DocumentsPane,
);

const REPORTING_EXTENSION = '@chordae/extension-reporting';
export const WORK_PANE_PANEL = `${REPORTING_EXTENSION}.panelModule.workPane`;

export const reportingExtension = {
  id: REPORTING_EXTENSION,
  getPanelModule: (): object[] => [{ name: 'workPane', label: 'Report', component: workPane }],
};

export interface WorkPanel extends Panel {
  content: ComponentType<WorkPaneProps>;
}

/** The mode's right-hand panels. Until OHIF has started, the one that the mode is going to ask for. */
export function useRightPanels(): WorkPanel[] {
  const panelService = useOhif((state) => state.session?.servicesManager.services.panelService);
  return (panelService?.getPanels('right') as WorkPanel[] | undefined) ?? [{ id: WORK_PANE_PANEL, content: workPane }];
}
