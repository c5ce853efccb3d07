import { simpleParser } from 'mailparser';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { SMTPServer } from 'smtp-server';
import { eventually } from '../eventually.ts';

interface ReceivedMail {
  /** From the envelope, not the header. */
  recipients: string[];
  from: string;
  subject: string;
  text: string;
  link: URL;
}

/** A real SMTP server that keeps what it is sent. */
export async function startMailbox() {
  const received: ReceivedMail[] = [];
  /** The reply code to give an address, in place of taking its mail. */
  const refusals = new Map<string, number>();
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo({ address }, _session, answer) {
      const responseCode = refusals.get(address);
      answer(responseCode ? Object.assign(new Error(`No mail for ${address}`), { responseCode }) : null);
    },
    onData(stream, { envelope }, answer) {
      simpleParser(stream).then(({ from, subject = '', text = '' }) => {
        const link = new URL(/^http\S+$/m.exec(text)?.[0] ?? 'about:blank');
        const recipients = envelope.rcptTo.map(({ address }) => address);
        received.push({ recipients, from: from?.value[0]?.address ?? '', subject, text, link });
        answer();
      }, answer);
    },
  });
  const listener = server.listen(0, '127.0.0.1');
  await once(listener, 'listening');

  /** Waits for such a mail, and takes it out of the box. */
  const take = (recipient: string, subject: RegExp) =>
    eventually(() => {
      const place = received.findIndex((mail) => mail.recipients.includes(recipient) && subject.test(mail.subject));
      if (place < 0) throw new Error(`No mail to ${recipient} about ${subject}`);
      return received.splice(place, 1)[0] as ReceivedMail;
    });
  return {
    url: `smtp://127.0.0.1:${(listener.address() as AddressInfo).port}`,
    refusals,
    take,
    stop: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
