import { formatAge, formatDate, formatDateTime, localDate } from '@chordae/domain/dates.ts';
import { GENDERS } from '@chordae/domain/entities/choices.ts';
import { formatName, formatPatientName } from '@chordae/domain/names.ts';
import type { DoctorName, ReportDocument, Signature } from '@chordae/domain/reports/document.ts';
import { pointsOf, segmentName, SEGMENTS, WALL_SCORE_KEYS, WALL_SCORES } from '@chordae/domain/reports/wall-motion.ts';
import { measurementGroups, stageTables } from './measurement-view.ts';
import { testDataNote } from './test-data/note.ts';

/** The fields that a template can print, all as finished text. docs/documents.md lists them for sites. */
export type View = Record<string, unknown>;

function doctorLine(doctor: DoctorName): string {
  return formatName(doctor) + (doctor.providerNumber ? ` (${doctor.providerNumber})` : '');
}

function signatureView({ doctor, signedAt }: Signature, timeZone: string): View {
  return {
    doctor: formatName(doctor),
    providerNumber: doctor.providerNumber ?? '',
    signedAt: formatDateTime(signedAt, timeZone),
  };
}

function patientView({ patient, study, site }: ReportDocument): View {
  return {
    name: formatPatientName(patient),
    id: patient.patientId,
    dob: patient.dob ? formatDate(patient.dob) : 'Unknown',
    age: patient.dob ? formatAge(patient.dob, localDate(study.studyDate, site.timeZone)) : '',
    sex: patient.gender === 'NA' ? 'Unknown' : GENDERS[patient.gender],
  };
}

function wallMotionView({ stage, scores, index }: ReportDocument['wallMotion'][number]): View {
  const segments = WALL_SCORE_KEYS.filter((score) => scores.includes(score)).map((score) => {
    const names = SEGMENTS.filter((_, at) => scores[at] === score).map(segmentName);
    const count = `${names.length} of ${SEGMENTS.length} segments`;
    return { label: WALL_SCORES[score].label, names: pointsOf(score) === 1 ? count : names.join(', ') };
  });
  return { stage, index: index ?? '', segments };
}

export function documentView(document: ReportDocument): View {
  const { site, study, signature, wallMotion, measurements } = document;
  const scoresUsed = new Set(wallMotion.flatMap((stage) => stage.scores));
  return {
    title: document.title,
    site: { name: site.name, header: site.header ?? '', address: site.address ?? '', phone: site.phone ?? '' },
    patient: patientView(document),
    study: {
      date: formatDateTime(study.studyDate, site.timeZone),
      accessionNumber: study.accessionNumber ?? '',
      clinicalDetails: study.clinicalDetails ?? '',
      sonographer: study.sonographer ?? '',
      urgent: study.urgent,
    },
    referrer: document.referrer ? doctorLine(document.referrer) : '',
    copies: document.copies.map(doctorLine).join('; '),
    conclusions: document.conclusions.map((text, index) => ({ number: index + 1, text })),
    recommendations: document.recommendations ?? '',
    findings: document.findings,
    tables: [...document.tables, ...stageTables(measurements)],
    measurementGroups: measurementGroups(measurements),
    hasAbnormal: measurements.some((measurement) => measurement.abnormal),
    wallMotion: wallMotion.map(wallMotionView),
    wallMotionLegend: WALL_SCORE_KEYS.filter((score) => score !== '-' && scoresUsed.has(score)).map((score) => ({
      score,
      ...WALL_SCORES[score],
    })),
    keyImages: document.keyImages.map(({ caption }, index) => ({ number: index + 1, caption: caption ?? '' })),
    addenda: document.addenda.map((addendum) => ({ ...signatureView(addendum, site.timeZone), text: addendum.text })),
    testData: testDataNote(document),
    schemes: document.schemes.join('; '),
    signature: signature && signatureView(signature, site.timeZone),
    amendmentReason: signature?.amendmentReason ?? '',
  };
}
