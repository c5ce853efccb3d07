import { ApiError } from '@chordae/domain/errors.ts';
import type { Platform } from '../../platform/feature.ts';
import { storedFiles } from '../documents/stored-files.ts';
import { refuseBrokenPages } from '../holter/pdf-text.ts';
import { receiveDocument, type Content, type ReceivedDocument } from '../study-documents/receive.ts';

/** For a PDF that no person sent, and that may become test data. Its refusal is answered, as nobody is there to hear it thrown. */
export async function receivePdf(
  platform: Platform,
  content: Content,
  fileName: string,
): Promise<ReceivedDocument | { refusal: string }> {
  try {
    const document = await receiveDocument(platform, content, { fileName, onlyPdf: true });
    await refuseBrokenPages(await storedFiles(platform).fetch(document.storeKey));
    return document;
  } catch (error) {
    if (error instanceof ApiError) return { refusal: error.message };
    throw error;
  }
}
