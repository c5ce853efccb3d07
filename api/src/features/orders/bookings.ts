import type { FileHeader } from '@chordae/domain/arrivals/file-header.ts';
import { mostSpecificType } from '@chordae/domain/arrivals/study-type.ts';
import type { StudyType } from '@chordae/domain/entities/choices.ts';
import { Doctor } from '@chordae/domain/entities/doctors.ts';
import type { NewRow, Row } from '@chordae/domain/entities/model/entity.ts';
import { Order } from '@chordae/domain/entities/orders.ts';
import { Study, StudyUid } from '@chordae/domain/entities/studies.ts';
import { modalityOf } from '@chordae/domain/orders.ts';
import { uidFrom } from '../../adapters/dicom/uids.ts';
import type { Store } from '../../data/store.ts';

type StudyRow = Row<typeof Study>;
type Start = Pick<NewRow<typeof Study>, 'studyType' | 'studyDate'> & { studyInstanceUID: string };

/** What a worklist calls a study that was registered in the portal. */
export const plannedUid = ({ id, studyInstanceUID }: Pick<StudyRow, 'id' | 'studyInstanceUID'>): string =>
  studyInstanceUID ?? uidFrom(id);

/** The store is elevated, and holds the order's lock. */
export async function startOrder(store: Store, order: Row<typeof Order>, start: Start): Promise<StudyRow> {
  const { patientId, accessionNumber, urgent, clinicalDetails, referrer } = order;
  const study = await store.create(Study, { patientId, accessionNumber, urgent, clinicalDetails, ...start });
  await store.create(StudyUid, { studyId: study.id, uid: start.studyInstanceUID });
  if (referrer?.lastName)
    await store.create(Doctor, {
      ...referrer,
      lastName: referrer.lastName,
      studyId: study.id,
      doctorType: 'REFERRING',
    });
  await store.update(Order, order.id, { status: 'STARTED', studyId: study.id });
  return study;
}

function typeFor(ordered: StudyType | null, suggested: StudyType): StudyType {
  if (!ordered) return suggested;
  return modalityOf(ordered) === 'US' && modalityOf(suggested) === 'US'
    ? mostSpecificType(ordered, suggested)
    : ordered;
}

/**
 * The study for a file with a new Study Instance UID, where its locked patient was booked for one.
 * A cart that makes its own UID is followed by the accession number, if only one booking has it.
 */
export async function joinBooking(
  store: Store,
  patientId: string,
  { study: sent, file }: FileHeader,
  studyDate: string,
): Promise<StudyRow | undefined> {
  const orders = await store.list(Order, { where: { patientId, status: { $ne: 'STARTED' } }, lock: true });
  const studies = await store.list(Study, {
    where: { patientId, imageCount: 0, reportingDoctorId: null, deletedAt: null },
  });
  const bookings = [
    ...orders.map((order) => ({ order, study: undefined, uid: order.studyInstanceUid, ...order })),
    ...studies.map((study) => ({
      order: undefined,
      study,
      uid: plannedUid(study),
      modality: modalityOf(study.studyType),
      ...study,
    })),
  ];
  const numbered = bookings.filter(
    ({ accessionNumber, modality }) =>
      accessionNumber &&
      accessionNumber === sent.accessionNumber &&
      [modalityOf(file.suggestedStudyType), 'OT'].includes(modality),
  );
  // An order that is cancelled and booked anew often keeps its accession number.
  const live = numbered.filter(({ order }) => order?.status !== 'CANCELLED');
  const [only, another] = live.length > 0 ? live : numbered;
  const { order, study } = bookings.find(({ uid }) => uid === sent.uid) ?? (another ? undefined : only) ?? {};
  if (order)
    return startOrder(store, order, {
      studyType: typeFor(order.studyType, file.suggestedStudyType),
      studyDate,
      studyInstanceUID: sent.uid,
    });
  if (!study) return undefined;
  await store.create(StudyUid, { studyId: study.id, uid: sent.uid });
  return store.update(Study, study.id, {
    studyInstanceUID: study.studyInstanceUID ?? sent.uid,
    ...(modalityOf(study.studyType) !== 'ECG' && { studyDate }),
  });
}
