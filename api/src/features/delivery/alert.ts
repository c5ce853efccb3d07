import { Report } from '@chordae/domain/entities/reports.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { notInPacs, reportNotDelivered, withdrawalNotDelivered } from '@chordae/templates/mail/deliveries.ts';
import type { Store } from '../../data/store.ts';
import type { Config } from '../../platform/config.ts';
import { linkTo, queueMail } from '../mail/queue-mail.ts';

/** With the growing delays, about three quarters of an hour. */
export const ALERT_AT_ATTEMPT = 9;

/** Mails the site's contact and the doctor who signed. The mail names no patient. */
export async function alertStaff(
  system: Store,
  config: Config,
  { siteId, studyId, reportId }: { siteId: string; studyId: string; reportId: string | null },
  { hasFailed, toPacs, isWithdrawal }: { hasFailed: boolean; toPacs?: true; isWithdrawal?: boolean },
): Promise<void> {
  const site = await system.get(Site, siteId);
  const reportingDoctor = reportId && (await system.get(Report, reportId)).reportingDoctor;
  const doctor = reportingDoctor ? await system.find(User, { id: reportingDoctor, status: 'ACTIVE' }) : undefined;
  const notDelivered = isWithdrawal ? withdrawalNotDelivered : reportNotDelivered;
  const mail = toPacs
    ? notInPacs(site.siteName, linkTo(config, `/site/${siteId}`), hasFailed)
    : notDelivered(site.siteName, linkTo(config, `/distributereport/${studyId}`), hasFailed);
  for (const address of new Set([site.primaryContactEmail, doctor?.email]))
    if (address) await queueMail(system, config, address, mail);
}
