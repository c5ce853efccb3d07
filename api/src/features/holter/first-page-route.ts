import { StudyFile } from '@chordae/domain/entities/files.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { outputOf } from '../../adapters/programs.ts';
import { route } from '../../platform/route.ts';
import { storedFiles } from '../documents/stored-files.ts';

const LONGER_SIDE_PIXELS = '1700';

/** pdf.js visits every page's record before it draws one, which in a long PDF can mean fetching it all. */
export const firstPageRoute = route({
  method: 'GET',
  path: '/api/files/:id/firstPage',
  access: 'user',
  documented: { summary: "A picture of an uploaded PDF's first page", answerType: 'image/jpeg' },
  async handle({ store, params, ctx, platform }) {
    const { id, contentType } = await store.get(StudyFile, params.id);
    if (contentType !== 'application/pdf') throw conflict('NOT_PDF', 'The file is not a PDF.');
    const path = await storedFiles(platform).fetch((await platform.system.get(StudyFile, id)).storeKey);
    const args = ['-jpeg', '-jpegopt', 'quality=90', '-singlefile', '-cropbox', '-scale-to', LONGER_SIDE_PIXELS, path];
    const picture = Buffer.concat(await Array.fromAsync(outputOf('pdftoppm', args)));
    ctx.type = 'image/jpeg';
    return picture;
  },
});
