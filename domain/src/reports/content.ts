import Type, { type Static, type TSchema } from 'typebox';
import { Ambulatory, ambulatoryFrom } from '../holter/ambulatory.ts';
import type { DoctorName } from './document.ts';
import type { Phrase } from './phrase.ts';
import { SEGMENTS, WALL_SCORE_KEYS, type WallScore } from './wall-motion.ts';

export interface Observation extends Phrase {
  /** The key of the chosen option. */
  value: string | null;
  /** It also stands among the conclusions. */
  conclusion: boolean;
  /** The rules wrote it and may write it again. False once a person has chosen or typed. */
  drafted: boolean;
}

export interface Conclusion extends Phrase {
  /** Of a conclusion that comes from a finding: that element's id. */
  id: string;
  /** Of a conclusion that comes from a finding: the option that it was worded for. */
  writtenFor?: string | null;
}

/** What a report holds: `reportDataGenerated`. */
export interface ReportContent {
  /** By section, then element. */
  observation: Record<string, Record<string, Observation>>;
  conclusions: Conclusion[];
  recommendations: string;
  ccRecipients: DoctorName[];
  /** The name of the sentence template last merged in. */
  sentenceTemplate: string | null;
  /** Null while the report shows the study's own referral details. */
  clinicalDetails: string | null;
  /** Numbers typed into the template's fields: calcium scores, a stress test's stages. */
  entries: Record<string, number>;
  /** Wall scores by stage. */
  rwmaPlotData: Record<string, WallScore[]>;
  /** Pressure readings imported from the recorder. */
  ambulatory?: Ambulatory;
  /** The whole report as one text, once a person has edited it as such. */
  plainText: Phrase | null;
}

export const EMPTY_CONTENT: ReportContent = {
  observation: {},
  conclusions: [],
  recommendations: '',
  ccRecipients: [],
  sentenceTemplate: null,
  clinicalDetails: null,
  entries: {},
  rwmaPlotData: {},
  plainText: null,
};

export const MAX_SENTENCE = 10_000;
export const MAX_TEXT = 50_000;
export const MAX_CONCLUSIONS = 100;
export const MAX_COPIES = 20;

const text = (maxLength: number): Type.TString => Type.String({ maxLength });
const optional = <Schema extends TSchema>(schema: Schema): Type.TOptional<Type.TUnion<[Schema, Type.TNull]>> =>
  Type.Optional(Type.Union([schema, Type.Null()]));
const byKey = <Schema extends TSchema>(schema: Schema, maxProperties: number): Type.TRecord<string, Schema> =>
  Type.Record(Type.String(), schema, { maxProperties, propertyNames: { pattern: '^[^_].{0,63}$' } });

function pieces(depth: number): TSchema {
  const live = depth > 0 ? [Type.Object({ wording: text(1000), output: pieces(depth - 1) })] : [];
  return Type.Array(Type.Union([text(MAX_TEXT), ...live]), { maxItems: 1000 });
}

const phrase = { output: Type.Optional(pieces(2)), edited: Type.Optional(Type.Boolean()) };

/** Callers may leave out any part, and any part of a phrase but its sentence. */
export const ContentInput = Type.Object({
  observation: optional(
    byKey(
      byKey(
        Type.Object({
          sentence: text(MAX_SENTENCE),
          ...phrase,
          value: optional(text(64)),
          conclusion: Type.Optional(Type.Boolean()),
          drafted: Type.Optional(Type.Boolean()),
        }),
        50,
      ),
      50,
    ),
  ),
  conclusions: optional(
    Type.Array(
      Type.Object({
        id: optional(Type.Union([text(130), Type.Number()])),
        sentence: text(MAX_SENTENCE),
        ...phrase,
        writtenFor: optional(text(64)),
      }),
      { maxItems: MAX_CONCLUSIONS },
    ),
  ),
  recommendations: optional(text(MAX_SENTENCE)),
  ccRecipients: optional(
    Type.Array(
      Type.Object({
        prefix: optional(text(255)),
        firstName: optional(text(255)),
        lastName: Type.String({ minLength: 1, maxLength: 255 }),
        suffix: optional(text(255)),
        providerNumber: optional(text(32)),
      }),
      { maxItems: MAX_COPIES },
    ),
  ),
  sentenceTemplate: optional(text(255)),
  clinicalDetails: optional(text(MAX_SENTENCE)),
  entries: optional(byKey(Type.Number(), 200)),
  rwmaPlotData: optional(
    byKey(Type.Array(Type.Enum(WALL_SCORE_KEYS), { minItems: SEGMENTS.length, maxItems: SEGMENTS.length }), 12),
  ),
  ambulatory: optional(Ambulatory),
  plainText: optional(Type.Object({ sentence: text(MAX_TEXT), ...phrase })),
});

export function mapValues<From, To>(
  record: Record<string, From>,
  map: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

export function doctorName({ prefix, firstName, lastName, suffix, providerNumber }: Partial<DoctorName>): DoctorName {
  return {
    prefix: prefix?.trim() || 'Dr',
    firstName: firstName?.trim() || null,
    lastName: lastName?.trim() || null,
    suffix: suffix?.trim() || null,
    providerNumber: providerNumber?.trim() || null,
  };
}

/** Fills in what a caller left out, and keeps nothing that it added. */
export function contentFrom(input: Static<typeof ContentInput> | ReportContent): ReportContent {
  const phraseFrom = ({ sentence, output, edited }: { sentence: string; output?: unknown; edited?: boolean }): Phrase =>
    ({ sentence, output, edited }) as Phrase;
  return {
    observation: mapValues(input.observation ?? {}, (section) =>
      mapValues(section, (each) => ({
        ...phraseFrom(each),
        value: each.value ?? null,
        conclusion: each.conclusion ?? false,
        drafted: each.drafted ?? false,
      })),
    ),
    conclusions: (input.conclusions ?? []).map((each, index) => ({
      ...phraseFrom(each),
      id: String(each.id ?? `own-${index}`),
      writtenFor: each.writtenFor,
    })),
    recommendations: input.recommendations ?? '',
    ccRecipients: (input.ccRecipients ?? []).map(doctorName),
    sentenceTemplate: input.sentenceTemplate ?? null,
    clinicalDetails: input.clinicalDetails ?? null,
    entries: input.entries ?? {},
    rwmaPlotData: input.rwmaPlotData ?? {},
    ...(input.ambulatory && { ambulatory: ambulatoryFrom(input.ambulatory) }),
    plainText: input.plainText ? phraseFrom(input.plainText) : null,
  };
}

/** An element's id is `section.element`. */
export function observationsOf(content: ReportContent): Map<string, Observation> {
  return new Map(
    Object.entries(content.observation).flatMap(([section, elements]) =>
      Object.entries(elements).map(([element, observation]) => [`${section}.${element}`, observation] as const),
    ),
  );
}

export function withObservations(content: ReportContent, observations: Map<string, Observation>): ReportContent {
  const sections = Map.groupBy(observations, ([id]) => id.slice(0, id.indexOf('.')));
  const observation = Object.fromEntries(
    [...sections].map(([section, elements]) => [
      section,
      Object.fromEntries(elements.map(([id, each]) => [id.slice(section.length + 1), each])),
    ]),
  );
  return { ...content, observation };
}
