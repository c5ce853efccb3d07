import type { DicomDataset, DicomElement } from '@chordae/domain/images/dataset.ts';
import { DicomMetaDictionary } from '@dcmjs-org/core';

type Attributes = Record<string, unknown>;

/** One value of a kind of text that a backslash would divide. A name or a label is cut to fit; an identifier never is. */
function oneText(vr: string, text: string, keyword: string): string {
  if (!['LO', 'SH', 'UC'].includes(vr)) return text;
  const plain = text.replaceAll(/[\\\p{Cc}]/gu, ' ');
  return /(Name|Organization|Meaning|Description)$/.test(keyword) ? plain.slice(0, 64).toWellFormed() : plain;
}

function elementOf(keyword: string, vr: string, value: unknown): DicomElement {
  if (value === null || value === undefined) return { vr };
  if (Buffer.isBuffer(value)) return { vr, InlineBinary: value.toString('base64') };
  if (vr === 'SQ') return { vr, Value: (value as Attributes[]).map(fromKeywords) };
  return { vr, Value: [typeof value === 'string' ? oneText(vr, value, keyword) : (value as number)] };
}

/** A data set from values by keyword, with the dictionary's tags and value representations. Null leaves one empty. */
export function fromKeywords(attributes: Attributes): DicomDataset {
  return Object.fromEntries(
    Object.entries(attributes).map(([keyword, value]) => {
      const entry = DicomMetaDictionary.nameMap[keyword];
      if (!entry) throw new Error(`DICOM has no attribute ${keyword}.`);
      return [entry.tag.replaceAll(/\W/g, ''), elementOf(keyword, entry.vr, value)];
    }),
  );
}
