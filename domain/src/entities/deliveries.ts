import { anyOf, reportingDoctors, siteEditors, siteManagers, siteReaders } from '../access/rules.ts';
import type { DoctorName } from '../reports/document.ts';
import { DELIVERY_STATUSES, type DeliveryStatus } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, instant, integer, managedJson, reference, text } from './model/field.ts';

export interface DeliveryEvent {
  at: string;
  status: DeliveryStatus;
  detail: string | null;
  /** How many attempts in a row ended so. `at` is the last. */
  times: number;
}

export const CLINICAL_AREAS = {
  CUS: 'Cardiac ultrasound',
  EC: 'ECG and Holter',
  CT: 'CT',
  RAD: 'Radiology',
};
export type ClinicalArea = keyof typeof CLINICAL_AREAS;

/** What a sender chose in place of the report's own values. */
export interface MessageDetails {
  documentTitle?: string;
  clinicalArea?: ClinicalArea;
  requestDate?: string;
  observationDate?: string;
  fromProviderNo?: string;
}

/** One signed version on its way to one recipient. */
export const Delivery = defineEntity({
  name: 'DeliveryEntity',
  table: 'deliveries',
  label: 'Delivery',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true }),
    reportId: reference('ReportEntity', { required: true }),
    hL7ProviderId: reference('HL7ProviderEntity', { required: true }),
    recipient: managedJson<DoctorName>()({ required: true }),
    /** MSH-10. Retries keep it; sending again makes a new delivery. */
    controlId: text({ required: true, unique: true, exact: true, maxLength: 20 }),
    /** The latest message to its recipient under its patient id. These alone decide whether the study is distributed. */
    current: boolean({ default: true }),
    correction: boolean({ default: false }),
    /** Set on a message that takes the report back. */
    withdrawalReason: text({ maxLength: 500 }),
    details: managedJson<MessageDetails>()({ default: {} }),
    /** OBR-22. */
    issuedAt: instant({ required: true }),
    status: choice(DELIVERY_STATUSES, { default: 'QUEUED' }),
    attempts: integer({ default: 0 }),
    /** Why the last attempt did not deliver it. */
    problem: text({ maxLength: 1000 }),
    /** When the receiver accepted or rejected it. */
    acknowledged: instant(),
    history: managedJson<DeliveryEvent[]>()({ default: [] }),
  },
  indexes: [
    ['hL7ProviderId', 'acknowledged'],
    ['hL7ProviderId', 'status'],
  ],
  siteFrom: 'studyId',
  patientData: true,
  rights: { read: siteReaders, resend: siteEditors, withdraw: anyOf(siteManagers(), reportingDoctors) },
});
