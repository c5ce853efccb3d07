import { Mail } from '@chordae/domain/entities/accounts.ts';
import { createTransport } from 'nodemailer';
import type { Config } from '../../platform/config.ts';
import { defineJob } from '../../platform/job.ts';
import { unseal } from '../../platform/secrets.ts';

/** The URL's own query, such as `?requireTLS=true`, wins over these. */
function withTimeouts(smtpUrl: string): string {
  const url = new URL(smtpUrl);
  for (const name of ['connectionTimeout', 'greetingTimeout', 'socketTimeout']) {
    if (!url.searchParams.has(name)) url.searchParams.set(name, '20000');
  }
  return url.href;
}

/** Straight to the SMTP server, which the settings must name. */
export async function sendNow(
  config: Config,
  address: string,
  message: { subject: string; text: string },
): Promise<void> {
  await createTransport(withTimeouts(config.SMTP_URL!)).sendMail({
    ...message,
    from: config.MAIL_FROM,
    to: { name: '', address },
    headers: { 'Auto-Submitted': 'auto-generated' },
  });
}

export const sendMail = defineJob<{ mailId: string }>({
  kind: 'sendMail',
  async run({ mailId }, { platform: { system, config }, isLastAttempt }) {
    const mail = await system.find(Mail, { id: mailId });
    if (!mail?.sealedText) return;
    if (!config.SMTP_URL) throw new Error('SMTP_URL is no longer set.');
    try {
      await sendNow(config, mail.recipient, { subject: mail.subject, text: unseal(config, mail.sealedText) });
    } catch (error) {
      const { message, code, responseCode = 0 } = error as Error & { code?: string; responseCode?: number };
      const isRefusedForGood = code === 'EENVELOPE' && responseCode >= 500;
      const status = isRefusedForGood || isLastAttempt ? 'FAILED' : 'QUEUED';
      await system.update(Mail, mailId, { status, problem: message.slice(0, 1000) });
      if (isRefusedForGood) return;
      // The server's own words name the recipient, so they stay out of the log.
      throw new Error(`The mail was not sent (${code ?? 'no code'}). The outbox has the cause.`);
    }
    await system.update(Mail, mailId, { status: 'SENT', sealedText: null, problem: null });
  },
});
