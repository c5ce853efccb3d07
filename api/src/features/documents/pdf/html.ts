import { formatDate, formatDateTime } from '@chordae/domain/dates.ts';
import { ambulatoryChartSvg } from '@chordae/domain/holter/ambulatory-chart.ts';
import { describeStrip, printedSheet } from '@chordae/domain/ecg/strip.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { bullsEyeSvg } from '@chordae/domain/reports/bulls-eye.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import Handlebars from 'handlebars';
import { builtIn, compile, fillSiteTemplate, type Fill } from '../fill.ts';
import { documentView } from '../view.ts';

/** The files that go into a PDF besides its words. Pictures are opaque. */
export interface Materials {
  template?: Fill;
  logo?: Buffer;
  signatureImage?: Buffer;
  letterhead?: { pages: Buffer[]; top: number; bottom: number };
  /** JPEG, in the order of the document's; undefined for one that cannot be shown. */
  keyImages?: (Buffer | undefined)[];
}

const FONTS = '"Noto Sans", "Noto Sans Math", "WenQuanYi Micro Hei", sans-serif';
/** Millimetres of unprinted edge, and for the running line inside it. */
const EDGE = 9;
const RUNNING_LINE = 8;

const frame = compile(builtIn('frame.html.hbs'), 'html');
const standard = compile(builtIn('report.html.hbs'), 'html');

function dataUrl(type: 'png' | 'jpeg', image: Buffer | undefined): string {
  return image ? `data:image/${type};base64,${image.toString('base64')}` : '';
}

function cssString(text: string): string {
  return `"${text.replaceAll(/[^\p{L}\p{N}]/gu, (character) => `\\${character.codePointAt(0)?.toString(16)} `)}"`;
}

/** What every page carries in its margins, so that a loose sheet can be placed. */
function runningLines({ patient, study, site, title, signature }: ReportDocument): Record<string, string> {
  const born = patient.dob ? formatDate(patient.dob) : 'unknown';
  return {
    patient: cssString(`${formatPatientName(patient)} · Born ${born} · ID ${patient.patientId}`),
    warning: cssString(signature ? '' : 'NOT CONFIRMED'),
    study: cssString(`${title} · ${formatDateTime(study.studyDate, site.timeZone)} · ${site.name}`),
  };
}

/** Whatever a site's template does, the frame adds the running lines, the notices and the addenda. */
export function reportHtml(document: ReportDocument, materials: Materials): string {
  const { template, letterhead } = materials;
  const { ambulatory } = document;
  const view = {
    ...documentView(document),
    logo: dataUrl('png', materials.logo),
    signatureImage: dataUrl('png', document.signature ? materials.signatureImage : undefined),
    hasLetterhead: Boolean(letterhead),
    keyImageUrls: (materials.keyImages ?? []).map((image) => dataUrl('jpeg', image)),
    pressureChart: ambulatory
      ? new Handlebars.SafeString(ambulatoryChartSvg(ambulatory, { adult: ambulatory.adult }))
      : '',
    bullsEyes: document.wallMotion.map(({ scores }) => new Handlebars.SafeString(bullsEyeSvg(scores))),
  };
  const margin = (taken = 0): number => Math.max(taken, EDGE) + RUNNING_LINE;
  return frame({
    ...view,
    body: template ? fillSiteTemplate(template, view, 'html') : standard(view),
    strips: document.ecgStrips?.map(({ caption, strip }) => ({
      caption,
      facts: describeStrip(strip),
      ...printedSheet(strip),
    })),
    fonts: FONTS,
    margins: { top: margin(letterhead?.top), bottom: margin(letterhead?.bottom) },
    running: runningLines(document),
  });
}
