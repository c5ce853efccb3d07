import { Mail } from '@chordae/domain/entities/accounts.ts';
import type { Store } from '../../data/store.ts';
import { publicAddress, type Config } from '../../platform/config.ts';
import { sendMail } from './send-job.ts';

export interface Message {
  subject: string;
  /** Plain text. It may hold a link's secret: it is stored encrypted, and dropped once sent. */
  text: string;
}

/** An address of ours for a mail. It comes from the settings, so no request can point it elsewhere. */
export function linkTo(config: Config, path: string, parameters?: Record<string, string>): string {
  return `${publicAddress(config)}${path}${parameters ? `?${new URLSearchParams(parameters)}` : ''}`;
}

/** Sends once the store's transaction commits. With no SMTP server set, the mail stays in the outbox. */
export function queueMail(store: Store, config: Config, recipient: string, { subject, text }: Message): Promise<void> {
  return store.elevated().transaction(async (tx) => {
    const { id } = await tx.create(Mail, {
      recipient,
      subject: subject.replaceAll(/\s+/g, ' ').slice(0, 255),
      sealedText: text,
      status: config.SMTP_URL ? 'QUEUED' : 'KEPT',
    });
    if (config.SMTP_URL) await tx.enqueue(sendMail, { mailId: id });
  });
}
