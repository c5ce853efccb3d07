// OHIF publishes no types. These describe the parts of it, and of the Cornerstone inside it, that we use.
import type { ComponentType } from 'react';

export type WorldPoint = [x: number, y: number, z: number];

export interface DisplaySet {
  displaySetInstanceUID: string;
  SOPClassHandlerId: string;
  StudyInstanceUID: string;
  SeriesInstanceUID: string;
  Modality: string;
  instances: { SOPInstanceUID: string }[];
  imageIds: string[];
}

export interface StackViewport {
  id: string;
  element: HTMLDivElement;
  getImageIds: () => string[];
  getCurrentImageId: () => string | undefined;
  getCornerstoneImage: () => { imageId: string; getPixelData: () => ArrayLike<number> } | undefined;
  getCurrentImageIdIndex: () => number;
  worldToCanvas: (point: WorldPoint) => [number, number];
  canvasToWorld: (point: [number, number]) => WorldPoint;
  setProperties: (properties: { voiRange: { lower: number; upper: number } }) => void;
  resetCamera: () => void;
  resize: () => void;
  render: () => void;
}

interface ToolBinding {
  mouseButton: number;
}

export interface ToolGroup {
  id: string;
  hasTool: (name: string) => boolean;
  addTool: (name: string, configuration?: object) => void;
  setToolActive: (name: string, options: { bindings: ToolBinding[] }) => void;
  setToolPassive: (name: string) => void;
  setToolDisabled: (name: string) => void;
}

export interface Panel {
  id: string;
  content: unknown;
}

export interface Services {
  cornerstoneViewportService: {
    getViewportIds: () => string[];
    getCornerstoneViewport: (viewportId: string) => StackViewport | null;
    resize: () => void;
  };
  displaySetService: {
    addDisplaySets: (...displaySets: DisplaySet[]) => void;
    getDisplaySetByUID: (uid: string) => DisplaySet | undefined;
  };
  measurementService: { clearMeasurements: () => void };
  panelService: { getPanels: (position: 'left' | 'right') => Panel[] };
  toolGroupService: {
    createToolGroupAndAddTools: (id: string, tools: Record<string, object[]>) => void;
    getToolGroup: (id: string) => ToolGroup;
  };
  viewportGridService: { setLayout: (layout: object) => Promise<void>; reset: () => void };
}

interface ServicesManager {
  services: Services;
}

interface CommandsManager {
  runCommand: (name: string, options?: object) => unknown;
}

export interface ExtensionManager {
  getModuleEntry: (id: string) => { exports: { getCornerstoneLibraries: () => CornerstoneLibraries } };
}

export interface Managers {
  servicesManager: ServicesManager;
  commandsManager: CommandsManager;
  extensionManager: ExtensionManager;
}

export interface Cornerstone {
  Enums: {
    Events: Record<'IMAGE_RENDERED' | 'STACK_NEW_IMAGE' | 'IMAGE_LOAD_ERROR', string>;
    RequestType: { Prefetch: string };
  };
  eventTarget: EventTarget;
  cache: { purgeCache: () => void };
  imageLoadPoolManager: { clearRequestStack: (type: string) => void };
  imageLoader: {
    registerImageLoader: (scheme: string, load: (imageId: string) => { promise: Promise<object> }) => void;
  };
  metaData: { addProvider: (provide: (type: string, imageId: string) => unknown, priority: number) => void };
  utilities: {
    jumpToSlice: (element: HTMLElement, options: { imageIndex: number }) => Promise<void>;
    getMinMax: (values: ArrayLike<number>) => { min: number; max: number };
    VoxelManager: { createImageVoxelManager: (options: object) => object };
  };
}

interface CornerstoneTools {
  Enums: { MouseBindings: Record<'Primary' | 'Secondary' | 'Auxiliary' | 'Wheel', number> };
}

export interface CornerstoneLibraries {
  cornerstone: Cornerstone;
  cornerstoneTools: CornerstoneTools;
}

interface ViewportChoice {
  namespace: string;
  displaySetsToDisplay: string[];
}

export interface LayoutProps {
  ViewportGridComp: ComponentType<object>;
  viewports: ViewportChoice[];
}
