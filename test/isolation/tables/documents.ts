import { pictureFile, WORD_ESSENTIALS, wordFile } from '../../support/report-files.ts';
import { all, each, type Table } from '../lines.ts';
import { admins, editors, managers, owner, staff, superAdmin } from '../roles.ts';
import type { World } from '../world.ts';

const STUDY = '/api/entity/StudyEntity';
const SITE = '/api/entity/SiteEntity/:id';
const SIGNATURE = '/api/entity/UserEntity/:id/eSignature';
const TEMPLATE_FILES = ['htmlTemplate', 'pdfTemplate', 'txtTemplate', 'hL7DocxTemplate'];
const templateFiles = (method: string) =>
  TEMPLATE_FILES.map((field) => `${method} /api/entity/ReportTemplateEntity/:id/${field}`);

const picture = async () => ({ body: await pictureFile() });
async function templateWithFiles({ admin, add, site }: World) {
  await admin.put(`/api/entity/SiteEntity/${site.id}/reportLogo`, await pictureFile());
  const file = { fileName: 'stored', hash: (await admin.get(`/api/entity/SiteEntity/${site.id}`)).reportLogo };
  return { params: { id: await add('ReportTemplateEntity', each(TEMPLATE_FILES, file)) } };
}

export const table: Table = {
  entities: { ReportTemplateEntity: { ...all(managers), read: staff } },
  routes: {
    ...each(
      [`GET ${STUDY}/:id/report.pdf`, `GET ${STUDY}/:id/report.txt`],
      [{ who: staff }, { who: editors, aim: () => ({ query: { download: true } }) }],
    ),
    ...each(
      [
        `GET ${STUDY}/EchoReportPDFBasic/:id`,
        `GET ${STUDY}/EchoReportPDFFromTemplate/:id/:template`,
        `GET ${STUDY}/EchoReportTXT/:id`,
        'GET /api/entity/ReportEntity/EchoReportTXT/:id',
        `GET ${STUDY}/EchoReportTXTBasic/:id`,
        `GET ${STUDY}/EchoReportTXTFromTemplate/:id/:template`,
        'GET /createMeasurementsPDFBasic/:id',
        'GET /createMeasurementsPDFFromTemplate/:id/:template',
        'GET /createReportTXTBasic/:id',
        'GET /createReportTXT/:id/:template',
      ],
      staff,
    ),
    ...each([`GET ${SITE}/sample-report.pdf`, `GET ${SITE}/sample-report.txt`], {
      who: staff,
      costly: true,
    } as const),
    // An unsigned report has no Word copy, which only those who may read it are told.
    [`GET ${STUDY}/:id/report.docx`]: { who: staff, aim: ({ draft }) => ({ params: { id: draft.id } }) },
    [`GET ${SITE}/sample-report.docx`]: {
      who: staff,
      async aim({ add, admin }) {
        const templateId = await add('ReportTemplateEntity');
        const path = `/api/entity/ReportTemplateEntity/${templateId}/hL7DocxTemplate?fileName=ours.docx`;
        await admin.put(path, wordFile(WORD_ESSENTIALS));
        return { query: { templateId } };
      },
      costly: true,
    },
    ...each(templateFiles('GET'), { who: staff, aim: templateWithFiles }),
    ...each(templateFiles('PUT'), { who: managers, aim: () => ({ query: { fileName: 'empty' } }) }),
    ...each(templateFiles('DELETE'), managers),
    [`GET ${SITE}/translationFile`]: staff,
    ...each([`PUT ${SITE}/translationFile`, `DELETE ${SITE}/translationFile`], managers),
    [`PUT ${SITE}/reportLogo`]: { who: managers, aim: picture },
    [`GET ${SITE}/reportLogo`]: staff,
    [`DELETE ${SITE}/reportLogo`]: managers,
    [`PUT ${SIGNATURE}`]: { who: [...superAdmin, ...owner], aim: picture },
    [`GET ${SIGNATURE}`]: [...admins, ...owner],
    [`DELETE ${SIGNATURE}`]: [...superAdmin, ...owner],
  },
};
