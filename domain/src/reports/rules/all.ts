import {
  ambulatoryAdequacy,
  ambulatoryGrade,
  ambulatoryMeans,
  clinicPattern,
  dipping,
  sleepTimes,
} from './ambulatory.ts';
import { aorta, cava, geometry, graded, rightPressure, statedValue, zScore } from './chambers.ts';
import { change, previousStudy, similarValues, zScoreChange } from './comparison.ts';
import { anyField, cadRads, calcium } from './ct.ts';
import { diastolic, myocardialDisease, rhythm } from './diastolic.ts';
import {
  atrialFibrillation,
  ectopicBurden,
  ectopicRuns,
  heartRates,
  noArrhythmia,
  pauses,
  predominantRhythm,
  recordingLength,
  symptomEvents,
} from './holter.ts';
import type { Rule } from './outcome.ts';
import { duke, exerciseEcgResult, heartRateResponse, stressEjectionFraction, stressResult } from './stress.ts';
import { aorticStenosis, mitralStenosis } from './valves.ts';
import { restingWallMotion, stressWallMotion, viability } from './wall-motion.ts';

/** By the name that a template's element gives as its `rule`. */
export const RULES: Record<string, Rule> = {
  graded,
  statedValue,
  geometry,
  aorta,
  rightPressure,
  cava,
  zScore,
  rhythm,
  myocardialDisease,
  diastolic,
  aorticStenosis,
  mitralStenosis,
  change,
  zScoreChange,
  previousStudy,
  similarValues,
  restingWallMotion,
  stressWallMotion,
  viability,
  heartRateResponse,
  duke,
  stressEjectionFraction,
  stressResult,
  calcium,
  cadRads,
  anyField,
  exerciseEcgResult,
  recordingLength,
  predominantRhythm,
  heartRates,
  ectopicBurden,
  ectopicRuns,
  atrialFibrillation,
  pauses,
  symptomEvents,
  noArrhythmia,
  ambulatoryAdequacy,
  sleepTimes,
  ambulatoryMeans,
  ambulatoryGrade,
  dipping,
  clinicPattern,
};
