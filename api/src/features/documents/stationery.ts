import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { DEFAULT_TEMPLATE, ReportTemplate } from '@chordae/domain/entities/templates.ts';
import { User } from '@chordae/domain/entities/users.ts';
import type { Stationery } from '@chordae/domain/reports/document.ts';
import type { Store } from '../../data/store.ts';
import { beforeWrite } from '../../data/write-hook.ts';

export function stationeryOf(site: Row<typeof Site>, template: Row<typeof ReportTemplate> | undefined): Stationery {
  return {
    templateName: template?.templateName ?? DEFAULT_TEMPLATE,
    html: template?.htmlTemplate?.hash,
    text: template?.txtTemplate?.hash,
    docx: template?.hL7DocxTemplate?.hash,
    letterhead: template?.pdfTemplate?.letterhead,
    logo: site.reportLogo ?? undefined,
  };
}

/** The named template; failing that the site's default for the type of study; failing that the built-in layout. */
export async function stationeryFor(
  store: Store,
  study: Row<typeof Study>,
  templateName = study.selectedReportTemplate,
): Promise<Stationery> {
  const templates = await store.list(ReportTemplate, { where: { siteId: study.siteId } });
  const template =
    templates.find((each) => each.templateName.toLowerCase() === templateName.toLowerCase()) ??
    templates.find((each) => each.defaultFor.includes(study.studyType));
  return stationeryOf(await store.get(Site, study.siteId), template);
}

/** Signing freezes the template, the logo and the signature image along with the words. */
export const freezeStationery = beforeWrite(Report, async ({ changes, store }) => {
  const { signedDocument, studyId, reportingDoctor } = changes;
  if (!signedDocument || signedDocument.stationery || !studyId) return;
  const signer = reportingDoctor ? await store.get(User, reportingDoctor) : undefined;
  const stationery = await stationeryFor(store, await store.get(Study, studyId));
  changes.signedDocument = {
    ...signedDocument,
    stationery: { ...stationery, signatureImage: signer?.eSignature ?? undefined },
  };
});
