// DICOM PS3.7 annex C, with PS3.4 tables B.2-1 for C-STORE, C.4-1 for C-FIND and C.4-2 for C-MOVE.
const MEANINGS: [RegExp, string][] = [
  [/^0110/, 'processing failure'],
  [/^0111/, 'it already has an instance with this UID'],
  [/^0122/, 'SOP class not supported'],
  [/^0124/, 'not authorised'],
  [/^A7/, 'out of resources'],
  [/^A801/, 'move destination unknown'],
  [/^A9/, 'the data set does not match its SOP class'],
  [/^B000/, 'it changed some attributes'],
  [/^B006/, 'it discarded some attributes'],
  [/^B007/, 'the data set does not match its SOP class'],
  [/^C/, 'unable to process'],
];

export const SUCCESS = '0000';

/** The four hexadecimal digits in DCMTK's line for a status. */
export const statusIn = (line: string): string | undefined =>
  /^(?:D: )?DIMSE Status +: 0x([\da-f]{4})/im.exec(line)?.[1]?.toUpperCase();

export const isPendingStatus = (status: string): boolean => /^FF0[01]$/.test(status);
export const isWarning = (status: string): boolean => /^(0001|0107|0116|B...)$/.test(status);
/** The peer is full or busy, and may take it later. */
export const isPassingFailure = (status: string): boolean => /^(A7..|0110|0213)$/.test(status);

export function describeStatus(status: string): string {
  const meaning = MEANINGS.find(([pattern]) => pattern.test(status))?.[1];
  return `status ${status}${meaning ? `, ${meaning}` : ''}`;
}
