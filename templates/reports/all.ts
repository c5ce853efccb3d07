import aorta from './sections/aorta.json' with { type: 'json' };
import aorticValve from './sections/aortic-valve.json' with { type: 'json' };
import atria from './sections/atria.json' with { type: 'json' };
import cadRads from './sections/cad-rads.json' with { type: 'json' };
import calciumScore from './sections/calcium-score.json' with { type: 'json' };
import comparison from './sections/comparison.json' with { type: 'json' };
import coronaries from './sections/coronaries.json' with { type: 'json' };
import ctOther from './sections/ct-other.json' with { type: 'json' };
import ctcaTechnique from './sections/ctca-technique.json' with { type: 'json' };
import ctcsTechnique from './sections/ctcs-technique.json' with { type: 'json' };
import dobutamine from './sections/dobutamine.json' with { type: 'json' };
import exercise from './sections/exercise.json' with { type: 'json' };
import leftVentricle from './sections/left-ventricle.json' with { type: 'json' };
import mitralValve from './sections/mitral-valve.json' with { type: 'json' };
import other from './sections/other.json' with { type: 'json' };
import paediatricAnatomy from './sections/paediatric-anatomy.json' with { type: 'json' };
import paediatricArteries from './sections/paediatric-arteries.json' with { type: 'json' };
import paediatricComparison from './sections/paediatric-comparison.json' with { type: 'json' };
import paediatricShunts from './sections/paediatric-shunts.json' with { type: 'json' };
import paediatricValves from './sections/paediatric-valves.json' with { type: 'json' };
import paediatricVentricles from './sections/paediatric-ventricles.json' with { type: 'json' };
import pericardium from './sections/pericardium.json' with { type: 'json' };
import pulmonaryValve from './sections/pulmonary-valve.json' with { type: 'json' };
import rightVentricle from './sections/right-ventricle.json' with { type: 'json' };
import stressImages from './sections/stress-images.json' with { type: 'json' };
import study from './sections/study.json' with { type: 'json' };
import toeAppendage from './sections/toe-appendage.json' with { type: 'json' };
import toeProcedure from './sections/toe-procedure.json' with { type: 'json' };
import toeSources from './sections/toe-sources.json' with { type: 'json' };
import tricuspidValve from './sections/tricuspid-valve.json' with { type: 'json' };
import ctca from './ctca.json' with { type: 'json' };
import ctcs from './ctcs.json' with { type: 'json' };
import dobutamineStressEcho from './dobutamine-stress-echo.json' with { type: 'json' };
import echo from './echo.json' with { type: 'json' };
import paediatricEcho from './paediatric-echo.json' with { type: 'json' };
import stressEcho from './stress-echo.json' with { type: 'json' };
import transoesophagealEcho from './transoesophageal-echo.json' with { type: 'json' };
import { HOLTER_LAYOUTS, HOLTER_SECTIONS } from './holter.ts';

export const LAYOUTS = {
  ECHO: echo,
  STRESS_ECHO: stressEcho,
  DOBUTAMINE_STRESS_ECHO: dobutamineStressEcho,
  TRANSOESOPHAGEAL_ECHO: transoesophagealEcho,
  PAEDIATRIC_ECHO: paediatricEcho,
  CTCA: ctca,
  CTCS: ctcs,
  ...HOLTER_LAYOUTS,
};

export const SECTIONS = {
  aorta,
  'aortic-valve': aorticValve,
  atria,
  'cad-rads': cadRads,
  'calcium-score': calciumScore,
  comparison,
  coronaries,
  'ct-other': ctOther,
  'ctca-technique': ctcaTechnique,
  'ctcs-technique': ctcsTechnique,
  dobutamine,
  exercise,
  'left-ventricle': leftVentricle,
  'mitral-valve': mitralValve,
  other,
  'paediatric-anatomy': paediatricAnatomy,
  'paediatric-arteries': paediatricArteries,
  'paediatric-comparison': paediatricComparison,
  'paediatric-shunts': paediatricShunts,
  'paediatric-valves': paediatricValves,
  'paediatric-ventricles': paediatricVentricles,
  pericardium,
  'pulmonary-valve': pulmonaryValve,
  'right-ventricle': rightVentricle,
  'stress-images': stressImages,
  study,
  'toe-appendage': toeAppendage,
  'toe-procedure': toeProcedure,
  'toe-sources': toeSources,
  'tricuspid-valve': tricuspidValve,
  ...HOLTER_SECTIONS,
};
