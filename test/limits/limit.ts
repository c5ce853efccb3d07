import type { Answer } from '../support/api-client.ts';
import { createClinic, type Clinic } from '../support/clinic.ts';
import { eventually } from '../support/eventually.ts';
import { storescu, type DicomFile } from '../support/send-dicom.ts';

/** One row of docs/limits.md. */
interface Limit {
  /** Tries an input of this size. Answers what the caller is told. */
  at: (size: number) => Promise<Answer | string>;
  /** Ten times the usual size, or the limit itself where that is less. */
  large: number;
  past: number;
  says: RegExp;
  /** What the large one is told, where that is not a status of 2xx. */
  passes?: RegExp;
  /** Even the refusal is left to `npm run test:limits`. */
  slow?: true;
}

export type Limits = (clinic: () => Clinic) => Record<string, Limit>;

export const ENTITY = '/api/entity';
export const many = <Item>(length: number, item: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => item(index));

export const wordsOf = (answer: Answer | string): string =>
  typeof answer === 'string'
    ? answer
    : `${answer.status} ${Buffer.isBuffer(answer.body) ? '' : JSON.stringify(answer.body)}`;

/** The last of that many calls, made in turn. */
export async function lastOf<Result>(count: number, call: (index: number) => Promise<Result>): Promise<Result> {
  for (let index = 0; index < count - 1; index++) await call(index);
  return call(count - 1);
}

/** Sends a file by C-STORE to a new site, and answers why it is held, or that it is in its study. */
export async function fromCart({ installation }: Clinic, file: DicomFile): Promise<string> {
  const { admin, site } = await createClinic({}, installation);
  await storescu(installation, site.aETitle, [file]);
  const first = async (entity: string) => (await admin.get(`${ENTITY}/${entity}?siteId=${site.id}`)).data[0];
  return eventually(async () => ((await first('StudyFileEntity')) ? '200' : (await first('ArrivalEntity')).detail));
}
