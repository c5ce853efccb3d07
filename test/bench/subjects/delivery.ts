import { setTimeout } from 'node:timers/promises';
import { createClinic, type Clinic } from '../../support/clinic.ts';
import { deliveryBecomes, signStudy } from '../../support/deliveries.ts';
import { ack, sendReportsTo, startScriptedReceiver, type Received } from '../../support/stand-ins/hl7-receiver.ts';
import type { Installation } from '../../support/installation.ts';
import { CONFIRM, measure as type, NORMAL_READINGS, postReport } from '../../support/reports.ts';
import { median, under, type Row } from '../rows.ts';

export const title = 'Delivery';

const RUNS = 5;
const [REPORTS, RECIPIENTS] = [50, 20];
/** By then every message is in a delay of 81 s or more. */
const OUTAGE_MS = 45_000;

const accept = ({ socket, controlId }: Received) => socket.write(ack('AA', controlId));

async function confirmingToAck(clinic: Clinic) {
  const { id } = await clinic.addStudy();
  await type(clinic.doctor.api, id, NORMAL_READINGS);
  const start = performance.now();
  await postReport(clinic.doctor.api, id, CONFIRM);
  await deliveryBecomes(clinic, id, 'DELIVERED');
  return performance.now() - start;
}

async function drainAfterOutage(clinic: Clinic, port: number) {
  const ccRecipients = Array.from({ length: RECIPIENTS - 1 }, (_, index) => ({ lastName: `Copy${index}` }));
  for (let count = 0; count < REPORTS; count++) await signStudy(clinic, {}, { ccRecipients });
  await setTimeout(OUTAGE_MS);
  const { messages, close } = await startScriptedReceiver(accept, port);
  const start = performance.now();
  const sent = `/api/entity/DeliveryEntity?siteId=${clinic.site.id}&status=DELIVERED&pageSize=1`;
  while ((await clinic.admin.get(sent)).totalCount < RUNS + REPORTS * RECIPIENTS) await setTimeout(200);
  const took = performance.now() - start;
  close();
  const addressed = new Set(messages.map(({ field }) => field('OBR', 3) + field('PV1', 9)));
  if (
    addressed.size !== REPORTS * RECIPIENTS ||
    new Set(messages.map(({ controlId }) => controlId)).size !== addressed.size
  )
    throw new Error('A message was lost, or came under a second control id.');
  return took;
}

export async function measure(installation: Installation): Promise<Row[]> {
  const clinic = await createClinic({}, installation);
  const receiver = await startScriptedReceiver(accept);
  await sendReportsTo(clinic, receiver.port);
  const runs: number[] = [];
  for (let run = 0; run < RUNS; run++) runs.push(await confirmingToAck(clinic));
  receiver.close();
  return [
    under(`Confirming to the recorded ACK, median of ${RUNS}`, median(runs), 1000),
    under(
      `${REPORTS * RECIPIENTS} messages of ${REPORTS} reports, after an outage`,
      await drainAfterOutage(clinic, receiver.port),
      60_000,
    ),
  ];
}
