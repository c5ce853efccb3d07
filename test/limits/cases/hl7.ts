import { PDFDocument } from '@cantoo/pdf-lib';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import sharp from 'sharp';
import { createClinic, unique } from '../../support/clinic.ts';
import { deliveriesOf, signStudy } from '../../support/deliveries.ts';
import { eventually } from '../../support/eventually.ts';
import { uploadTestData } from '../../support/holter.ts';
import { CONFIRM, postReport } from '../../support/reports.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../../support/stand-ins/hl7-receiver.ts';
import { makePdf } from '../../support/study-documents.ts';
import { addSender, exchange, framed, order, PID } from '../../support/stand-ins/hl7-sender.ts';
import { many, type Limits } from '../limit.ts';

/** A page whose picture has that many bytes which no rewriting can pack. */
async function testDataOf(bytes: number): Promise<Buffer> {
  const pdf = await PDFDocument.load(await makePdf('Sam Sample'));
  const picture = await sharp({ create: { width: 64, height: 64, channels: 3, background: 'red' } })
    .jpeg()
    .toBuffer();
  pdf.getPage(0).drawImage(await pdf.embedJpg(new Uint8Array(Buffer.concat([picture, randomBytes(bytes)]))));
  return Buffer.from(await pdf.save());
}

export const limits: Limits = (clinic) => {
  async function send(type: string, segments: string[], bytes = 0) {
    const text = (await addSender(clinic())).message(type, segments);
    const [answer] = await exchange(
      clinic(),
      framed(text + 'x'.repeat(Math.max(bytes - Buffer.byteLength(text), 0))),
    ).catch(() => []);
    return `${answer?.code} ${answer?.reason}`;
  }
  /** A new site, whose receiver pads its acknowledgements to that length. */
  async function sendingSite(ackBytes = 0) {
    const site = await createClinic({}, clinic().installation);
    const { port, messages, close } = await startScriptedReceiver(({ socket, controlId }) =>
      socket.write(ack('AA', controlId, 'x'.repeat(ackBytes))),
    );
    await sendReportsTo(site, port);
    return { ...site, messages, [Symbol.dispose]: close };
  }
  const passes = /^AA/;
  return {
    'An HL7 message coming in': {
      at: (bytes) => send('ADT^A08', [PID, 'NTE|'], bytes),
      large: 20e6,
      passes,
      past: 20e6 + 1,
      says: /^AR .*20 MB/,
    },
    'Parts of an HL7 message': {
      at: (count) => send('ADT^A08', [PID, `NTE${'|'.repeat(count)}`]),
      large: 99_000,
      passes,
      past: 100_000,
      says: /^AR .*100000/,
    },
    'Orders in a message': {
      at: (count) => send('ORM^O01', [PID, ...many(count, () => order('NW', unique())).flat()]),
      large: 50,
      passes,
      past: 51,
      says: /^AE .*50 orders/,
    },
    'Merges in a message': {
      at: (count) =>
        send(
          'ADT^A40',
          many(count, (index) => `${PID}\rMRG|M${index}`),
        ),
      large: 50,
      passes,
      past: 51,
      says: /^AE .*50 merges/,
    },
    'An HL7 message going out': {
      async at(bytes) {
        using site = await sendingSite();
        const { id } = await site.addStudy({}, { studyType: 'HOLTERTWENTYFOURHR' });
        await uploadTestData(site.admin, id, await testDataOf((bytes * 3) / 4));
        await postReport(site.doctor.api, id, CONFIRM, 'Sinus rhythm.');
        return await eventually(() => `${Math.floor(site.messages[0].text.length / 1e6)} MB`);
      },
      large: 15e6,
      passes: /^15 MB/,
      past: 16e6,
      says: /^0 MB/,
      slow: true,
    },
    'An acknowledgement': {
      async at(bytes) {
        using site = await sendingSite(bytes);
        const id = await signStudy(site);
        return await eventually(async () => {
          const [{ status, problem }] = await deliveriesOf(site, id);
          if (status === 'QUEUED') throw new Error(status);
          return `${status} ${problem}`;
        });
      },
      large: 990_000,
      passes: /^DELIVERED/,
      // It is counted as each piece of up to 64 kB comes.
      past: 1_070_000,
      says: /^RETRYING .*did not answer in HL7/,
      slow: true,
    },
    'HL7 connections from one address': {
      async at(count) {
        const idle = many(count - 1, () => connect(clinic().installation.hl7Port, '127.0.0.1').on('error', () => {}));
        await Promise.all(idle.map((socket) => once(socket, 'connect')));
        return send('ADT^A08', [PID]).finally(() =>
          Promise.all(idle.map((socket) => once(socket.resume().end(), 'close'))),
        );
      },
      large: 18,
      passes,
      past: 21,
      says: /^undefined/,
    },
  };
};
