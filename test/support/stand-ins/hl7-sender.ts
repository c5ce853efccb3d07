import { Message } from 'node-hl7-client';
import { connect } from 'node:net';
import { unique, type Clinic } from '../clinic.ts';

/** Sends bytes on one connection, and answers that many replies, as read by a parser that is not ours. */
export async function exchange({ installation }: Clinic, bytes: string | Buffer, count = 1) {
  const socket = connect(installation.hl7Port, '127.0.0.1').setEncoding('latin1');
  socket.write(bytes);
  let heard = '';
  for await (const chunk of socket) if ((heard += chunk).split('\x1c').length > count) break;
  return heard
    .split('\x1c')
    .slice(0, -1)
    .map((frame) => {
      const text = frame.slice(frame.indexOf('\v') + 1).trim();
      // This parser takes a field that ends in MSH for another message.
      const reply = new Message({ text: text.replaceAll(/(?<=.)MSH\|/g, 'msh|') });
      const [code, controlId, reason, type, to] = ['MSA.1', 'MSA.2', 'MSA.3', 'MSH.9.1', 'MSH.5.1'].map((path) =>
        reply.get(path).toString(),
      );
      return { code, controlId, reason, type, to };
    });
}

export const framed = (text: string) => `\v${text}\x1c\r`;

/** A practice system that is set up to send to the clinic. */
export async function addSender(clinic: Clinic, fields = {}) {
  const sendingFacility = unique();
  const sender = await clinic.admin.post('/api/entity/HL7SenderEntity', {
    siteId: clinic.site.id,
    sendingApplication: 'PRACTICE',
    sendingFacility,
    ...fields,
  });
  const message = (type: string, segments: string[], controlId = unique()) =>
    [
      `MSH|^~\\&|PRACTICE|${sendingFacility}|Chordae||20260302111500+1000||${type}|${controlId}|P|2.4`,
      ...segments,
    ].join('\r');
  const send = async (type: string, ...segments: string[]) =>
    (await exchange(clinic, framed(message(type, segments))))[0]!;
  return { id: sender.id as string, message, send };
}

export const PID = 'PID|1||2950123456^^^AUSHIC^MC~P100^^^CLINIC^MR||Müller^Zoë^^Jr^Ms^^L||19700517|F';

/** An ORC and its OBR. `when` is on the site's clock. */
export function order(
  control: string,
  number: string,
  { test = 'X1^Transthoracic echo', when = '', priority = '' } = {},
) {
  const obr = Array.from({ length: 17 }, () => '');
  Object.assign(obr, {
    0: 'OBR',
    1: '1',
    4: test,
    13: 'Murmur \\T\\ syncope',
    16: '4024742F^Referrer^Robin^^^Dr^^^AUSHICPR',
  });
  return [`ORC|${control}|${number}^PRACTICE|||||^^^${when}^^${priority}`, obr.join('|')];
}
