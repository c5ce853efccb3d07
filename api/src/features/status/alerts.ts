import { conflict } from '@chordae/domain/errors.ts';
import { STATUS_PATH, type Concern } from '@chordae/domain/status.ts';
import { DATABASE_LOST, databaseLost, statusAlert, testAlert } from '@chordae/templates/mail/status.ts';
import { readSetting, writeSetting } from '../../data/settings.ts';
import { takeLock } from '../../data/lock.ts';
import type { Platform, Stop } from '../../platform/feature.ts';
import { repeat } from '../../platform/repeat.ts';
import { route, type Route } from '../../platform/route.ts';
import { linkTo, type Message } from '../mail/queue-mail.ts';
import { sendNow } from '../mail/send-job.ts';
import { processName } from './heartbeat.ts';
import { newsOf, type Told } from './news.ts';
import { alertRecipients, readStatus } from './read-status.ts';

const TOLD = 'statusAlertsTold';
const LOOKS_WITHOUT_DATABASE = 2;

/** Not through the outbox: the queue or the database may be the very trouble. One recipient who gets it is enough. */
async function mailAll({ config }: Platform, recipients: string[], message: Message): Promise<void> {
  const sendings = await Promise.allSettled(recipients.map((recipient) => sendNow(config, recipient, message)));
  const failures = sendings.filter((sending) => sending.status === 'rejected');
  if (failures.length === 0 || failures.length < recipients.length) return;
  const { code = 'no code' } = failures[0]!.reason as { code?: string };
  throw conflict('MAIL_NOT_SENT', `The mail server did not take the alert (${code}).`);
}

/** Every process watches, so that one is left to tell of the others. They take turns, and the database says what was told. */
export function startAlerts(platform: Platform): Stop | undefined {
  const { system, config, log } = platform;
  if (!config.SMTP_URL) return undefined;
  let before: Concern[] | undefined;
  let recipients = config.ALERT_EMAIL ? [config.ALERT_EMAIL] : [];
  let failures = 0;

  /** Also kept here, so that a database which cannot be written to does not bring the same mail at each look. */
  let told: Told = { at: 0, concerns: {} };

  async function look(): Promise<void> {
    await using _turn = await takeLock(config.DATABASE_URL, 'alerts');
    const { concerns, alertsGoTo } = await readStatus(platform);
    const stored = JSON.parse((await readSetting(system, TOLD)) ?? '{"at":0}') as Told;
    if (stored.at > told.at) told = stored;
    const news = before && newsOf(told, before, concerns, Date.now());
    [before, recipients] = [concerns, alertsGoTo];
    if (news) await mailAll(platform, recipients, statusAlert(news, linkTo(config, '/status')));
    told = news?.told ?? told;
    if (told.at > stored.at) await writeSetting(system, TOLD, JSON.stringify(told));
  }

  async function tellOfDatabase(): Promise<void> {
    await mailAll(platform, recipients, databaseLost(processName(platform)));
    told = { at: Date.now(), concerns: { ...told.concerns, database: DATABASE_LOST } };
  }

  return repeat('Looking for trouble', config.ALERT_CHECK_SECONDS * 1000, log, async () => {
    try {
      await look();
      failures = 0;
    } catch (error) {
      if ((error as { code?: string }).code === 'MAIL_NOT_SENT') throw error;
      if (failures === LOOKS_WITHOUT_DATABASE) await tellOfDatabase();
      failures++;
      throw error;
    }
  }).stop;
}

export const testAlertRoute: Route = route({
  method: 'POST',
  path: `${STATUS_PATH}/testAlert`,
  access: 'superAdmin',
  documented: { summary: 'Mail a test to whoever gets the alerts' },
  async handle({ platform }) {
    const recipients = await alertRecipients(platform);
    if (recipients.length === 0) throw conflict('NO_MAIL_SERVER', 'No alert can be mailed, since SMTP_URL is not set.');
    await mailAll(platform, recipients, testAlert(linkTo(platform.config, '/status')));
  },
});
