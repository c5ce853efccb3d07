import { once } from 'node:events';
import { connect } from 'node:net';
import { unique } from '../../support/clinic.ts';
import { addSender, exchange, framed, order, PID } from '../../support/stand-ins/hl7-sender.ts';
import { many, type Limits } from '../limit.ts';

export const limits: Limits = (clinic) => {
  async function send(type: string, segments: string[], bytes = 0) {
    const text = (await addSender(clinic())).message(type, segments);
    const [answer] = await exchange(
      clinic(),
      framed(text + 'x'.repeat(Math.max(bytes - Buffer.byteLength(text), 0))),
    ).catch(() => []);
    return `${answer?.code} ${answer?.reason}`;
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
