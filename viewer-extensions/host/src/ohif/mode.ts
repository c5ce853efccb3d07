import { LAYOUT, STACK_HANDLER, TOOL_GROUP_ID, TRACKED_VIEWPORT } from '@chordae/viewer-echo/ohif/ids.ts';
import { librariesOf, useOhif } from '@chordae/viewer-echo/ohif/session.ts';
import type { Managers } from '@chordae/viewer-echo/ohif/types.ts';
import { MODE_ROUTE, STUDY_PARAMETER } from '@chordae/ui/study/viewer-frame.ts';
import { WORK_PANE_PANEL } from '../panels.ts';

export interface StockMode {
  modeInstance: { onModeExit: (managers: Managers) => void };
}

function addTools({ servicesManager, extensionManager }: Managers): void {
  const { MouseBindings } = librariesOf(extensionManager).cornerstoneTools.Enums;
  servicesManager.services.toolGroupService.createToolGroupAndAddTools(TOOL_GROUP_ID, {
    active: [
      { toolName: 'Pan', bindings: [{ mouseButton: MouseBindings.Auxiliary }] },
      { toolName: 'Zoom', bindings: [{ mouseButton: MouseBindings.Secondary }] },
      { toolName: 'StackScroll', bindings: [{ mouseButton: MouseBindings.Wheel }] },
    ],
  });
}

/** OHIF's tracked-measurement mode, with our layout and panel in place of its toolbar, hot keys and study browser. */
export function readingMode({ modeInstance }: StockMode): object {
  return {
    ...modeInstance,
    id: '@chordae/mode-reading',
    routeName: MODE_ROUTE,
    displayName: 'Cardiac reading',
    extensions: {},
    sopClassHandlers: [STACK_HANDLER],
    toolbarButtons: [],
    toolbarSections: [],
    modeCustomizations: {
      'ohif.hotkeyBindings': { $set: [] },
      cornerstoneViewportClickCommands: { $set: {} },
      autoCineModalities: { $set: [] },
    },
    routes: [
      {
        path: MODE_ROUTE,
        layoutTemplate: () => ({
          id: LAYOUT,
          props: {
            rightPanels: [WORK_PANE_PANEL],
            viewports: [{ namespace: TRACKED_VIEWPORT, displaySetsToDisplay: [STACK_HANDLER] }],
          },
        }),
      },
    ],
    onModeEnter: addTools,
    onSetupRouteComplete(managers: Managers): void {
      const studyId = new URLSearchParams(location.search).get(STUDY_PARAMETER);
      if (studyId) useOhif.setState({ session: { ...managers, ...librariesOf(managers.extensionManager), studyId } });
    },
    onModeExit(managers: Managers): void {
      useOhif.setState({ session: null });
      managers.servicesManager.services.measurementService.clearMeasurements();
      modeInstance.onModeExit(managers);
      librariesOf(managers.extensionManager).cornerstone.cache.purgeCache();
    },
  };
}
