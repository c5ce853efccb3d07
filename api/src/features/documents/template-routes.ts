import { keysOf } from '@chordae/domain/entities/choices.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import {
  ReportTemplate,
  TEMPLATE_FILES,
  type TemplateFile,
  type TemplateFileField,
} from '@chordae/domain/entities/templates.ts';
import { notFound } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import type { Platform } from '../../platform/feature.ts';
import { route, type Route } from '../../platform/route.ts';
import { builtIn } from './fill.ts';
import { FORMATS } from './formats.ts';
import { sampleFor } from './sample.ts';
import { storedFiles } from './stored-files.ts';
import { readLetterhead } from './uploads/letterhead.ts';
import { checkedHtmlTemplate, checkedTextTemplate } from './uploads/text-templates.ts';
import { checkedWordTemplate } from './uploads/word-template.ts';

const STARTERS: Partial<Record<TemplateFileField, string>> = { htmlTemplate: 'report.html', txtTemplate: 'report.txt' };

/** Stores an upload that passes its trial, and refuses any other with the cause. */
async function accept(
  platform: Platform,
  field: TemplateFileField,
  bytes: Buffer,
): Promise<Omit<TemplateFile, 'fileName'>> {
  const files = storedFiles(platform);
  switch (field) {
    case 'htmlTemplate':
      return { hash: await files.write(await checkedHtmlTemplate(bytes, platform.config)) };
    case 'txtTemplate':
      return { hash: await files.write(checkedTextTemplate(bytes)) };
    case 'hL7DocxTemplate':
      return { hash: await files.write(checkedWordTemplate(bytes)) };
    case 'pdfTemplate': {
      const letterhead = await readLetterhead(bytes);
      const pages = await Promise.all(letterhead.pages.map((page) => files.write(page)));
      return { hash: await files.write(bytes), letterhead: { ...letterhead, pages } };
    }
  }
}

function fileRoutes(field: TemplateFileField): Route[] {
  const at = { path: `/api/entity/ReportTemplateEntity/:id/${field}` as '/:id', access: 'user' } as const;
  return [
    route({
      ...at,
      method: 'PUT',
      query: Type.Object({ fileName: Type.String({ minLength: 1, maxLength: 255 }) }),
      async handle({ store, params, query, upload, platform }) {
        await store.get(ReportTemplate, params.id, { action: 'update' });
        const file = { fileName: query.fileName, ...(await accept(platform, field, await upload())) };
        return store.present(
          ReportTemplate,
          await store.elevated().update(ReportTemplate, params.id, { [field]: file }),
        );
      },
    }),
    route({
      ...at,
      method: 'DELETE',
      async handle({ store, params }) {
        await store.get(ReportTemplate, params.id, { action: 'update' });
        await store.elevated().update(ReportTemplate, params.id, { [field]: null });
      },
    }),
    route({
      ...at,
      method: 'GET',
      async handle({ store, params, ctx, platform }) {
        const file = (await store.get(ReportTemplate, params.id))[field];
        const starter = STARTERS[field];
        if (!file && !starter) throw notFound('The file');
        ctx.attachment(file?.fileName ?? starter);
        // Whatever it is called, an upload must never be shown as one of our pages.
        ctx.type = 'application/octet-stream';
        return file ? storedFiles(platform).read(file.hash) : builtIn(`${starter}.hbs`);
      },
    }),
  ];
}

const sampleRoutes = keysOf(FORMATS).map((extension) =>
  route({
    method: 'GET',
    path: `/api/entity/SiteEntity/:id/sample-report.${extension}` as '/:id',
    access: 'user',
    query: Type.Object({ templateId: Type.Optional(Type.String()) }),
    async handle({ store, params, query, ctx, platform }) {
      const site = await store.get(Site, params.id);
      const template = query.templateId ? await store.get(ReportTemplate, query.templateId) : undefined;
      const { contentType, render } = FORMATS[extension];
      ctx.body = await render(platform, sampleFor(site, template));
      ctx.type = contentType;
    },
  }),
);

export const templateRoutes: Route[] = [...TEMPLATE_FILES.flatMap(fileRoutes), ...sampleRoutes];
