import { STUDY_TYPES, type StudyType } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Order } from '@chordae/domain/entities/orders.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { StudyUid } from '@chordae/domain/entities/studies.ts';
import { MODALITIES, modalityOf, studyTypeNamed } from '@chordae/domain/orders.ts';
import type { DoctorName } from '@chordae/domain/reports/document.ts';
import type { Hl7Message, Hl7Segment } from '@medplum/core';
import { hash } from 'node:crypto';
import { uidFrom } from '../../adapters/dicom/uids.ts';
import type { Store } from '../../data/store.ts';
import { instantOf, Refusal, valueOf } from './message.ts';
import { patientOfOrder, type Sender } from './patients.ts';

/** An ORC with the segments that follow it. */
type Group = Partial<Record<'ORC' | 'OBR' | 'ZDS' | 'PV1', Hl7Segment>>;
type OrderRow = Row<typeof Order>;

const MOST_ORDERS = 50;
const CANCELLING = ['CA', 'OC', 'DC', 'OD'];

function groupsOf(message: Hl7Message): Group[] {
  const groups: Group[] = [];
  const PV1 = message.getSegment('PV1');
  for (const segment of message.segments) {
    const [name, group] = [segment.name as keyof Group, groups.at(-1)];
    if (name === 'ORC') groups.push({ ORC: segment, PV1 });
    else if (group && (name === 'OBR' || name === 'ZDS')) {
      if (group[name]) throw new Refusal(`Each ${name} needs an ORC of its own.`);
      group[name] = segment;
    }
  }
  if (groups.length === 0) throw new Refusal('The order has no ORC segment.');
  if (groups.length > MOST_ORDERS) throw new Refusal(`A message takes at most ${MOST_ORDERS} orders.`);
  return groups;
}

function doctorIn(segment: Hl7Segment | undefined, field: number): DoctorName | undefined {
  const part = (component: number): string | null => valueOf(segment, field, component).slice(0, 255) || null;
  // Another authority's number would send the report to a stranger, or nowhere.
  const providerNumber = (part(9) ?? 'AUSHICPR') === 'AUSHICPR' ? (part(1)?.slice(0, 32) ?? null) : null;
  return part(2)
    ? { lastName: part(2), firstName: part(3), suffix: part(5), prefix: part(6), providerNumber }
    : undefined;
}

/** What the message says of the order. In a change, what it leaves empty stays. */
function detailsOf({ ORC, OBR, PV1 }: Group, { procedureCodes }: Sender, timeZone: string): Partial<OrderRow> {
  const code = valueOf(OBR, 4);
  const description = valueOf(OBR, 44, 2) || valueOf(OBR, 4, 2) || valueOf(OBR, 4, 5) || code;
  const ownKey = Object.hasOwn(STUDY_TYPES, code) ? (code as StudyType) : undefined;
  const mapped = Object.hasOwn(procedureCodes, code) ? procedureCodes[code] : ownKey;
  const studyType = mapped ?? studyTypeNamed(`${valueOf(OBR, 4, 2)} ${description}`.slice(0, 300));
  const when = valueOf(ORC, 7, 4) || valueOf(OBR, 27, 4) || valueOf(OBR, 36) || valueOf(OBR, 7) || valueOf(OBR, 6);
  const priority = valueOf(ORC, 7, 6) || valueOf(OBR, 27, 6) || valueOf(OBR, 5);
  const clinicalDetails = valueOf(OBR, 13) || valueOf(OBR, 31, 2) || valueOf(OBR, 31);
  const referrer = doctorIn(OBR, 16) ?? doctorIn(ORC, 12) ?? doctorIn(PV1, 8);
  const modality = studyType ? modalityOf(studyType) : (MODALITIES[valueOf(OBR, 24)] ?? 'OT');
  return {
    ...(description && { description: description.slice(0, 255), studyType, modality }),
    ...(when && { scheduledAt: instantOf(when, timeZone, 'The time of the order') }),
    ...(priority && { urgent: ['S', 'A'].includes(priority) }),
    ...(clinicalDetails && { clinicalDetails }),
    ...(referrer && { referrer }),
  };
}

async function book(
  store: Store,
  sender: Sender,
  group: Group,
  own: Pick<OrderRow, 'patientId' | 'placerNumber'> & Partial<OrderRow>,
): Promise<void> {
  const { ORC, OBR, ZDS } = group;
  if (!own.modality) throw new Refusal('OBR-4 does not say which study is ordered.');
  const given = valueOf(ZDS, 1);
  if (given && !/^\d+(\.\d+)+$/.test(given)) throw new Refusal('ZDS-1 is not a Study Instance UID.');
  const [{ siteId }, studyInstanceUid] = [sender, given || uidFrom(sender.id, own.placerNumber)];
  if (
    (await store.count(Order, { siteId, studyInstanceUid })) +
      (await store.count(StudyUid, { siteId, uid: studyInstanceUid })) >
    0
  )
    throw new Refusal('Another order or study has this Study Instance UID.');
  // Australian senders put other things in OBR-18, and DICOM has room for 16 characters.
  const numbers = [valueOf(OBR, 18), valueOf(ORC, 3), own.placerNumber];
  const accessionNumber =
    numbers.find((each) => /^[\w./-]{1,16}$/.test(each)) ?? hash('sha1', studyInstanceUid).slice(0, 12).toUpperCase();
  const placerAuthority = [2, 3, 4].map((component) => valueOf(ORC, 2, component));
  const defaults = { modality: own.modality, scheduledAt: new Date().toISOString() };
  await store.create(Order, {
    ...defaults,
    ...own,
    senderId: sender.id,
    placerAuthority,
    accessionNumber,
    studyInstanceUid,
  });
}

/** ORM^O01: new, changed and cancelled orders. */
export async function takeOrders(store: Store, sender: Sender, message: Hl7Message): Promise<void> {
  const { timeZone } = await store.get(Site, sender.siteId);
  for (const group of groupsOf(message)) {
    const control = valueOf(group.ORC, 1);
    const cancels = CANCELLING.includes(control);
    if (!cancels && control !== 'NW' && control !== 'XO') throw new Refusal('ORC-1 must be NW, XO, CA or DC.');
    const placerNumber = valueOf(group.ORC, 2) || valueOf(group.OBR, 2) || valueOf(group.ORC, 3);
    if (!placerNumber) throw new Refusal('ORC-2 has no order number.');
    // The patient is locked before the order, as when images arrive.
    const patient = cancels && !message.getSegment('PID') ? undefined : await patientOfOrder(store, sender, message);
    const order = await store.find(Order, { senderId: sender.id, placerNumber }, { lock: true });
    if (!order && control !== 'NW') throw new Refusal(`There is no order ${placerNumber}.`);
    if (order && patient && order.patientId !== patient.id)
      throw new Refusal(`Order ${placerNumber} is another patient's.`);
    if (order?.status === 'STARTED') throw new Refusal(`The study of order ${placerNumber} has already begun.`);
    if (order?.status === 'CANCELLED' && control === 'XO')
      throw new Refusal(`Order ${placerNumber} was cancelled. Send it as NW to book it again.`);

    const changes = cancels
      ? { status: 'CANCELLED' as const }
      : { ...detailsOf(group, sender, timeZone), status: 'BOOKED' as const };
    if (order) await store.update(Order, order.id, changes);
    else if (patient) await book(store, sender, group, { ...changes, patientId: patient.id, placerNumber });
  }
}
