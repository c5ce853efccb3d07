import { keptBy, siteReaders, superAdmins } from '../access/rules.ts';
import { fromNow } from '../time.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, date, instant, integer, longText, reference, text } from './model/field.ts';

export const DEVICE_COMMANDS = { SEND_LOGS: 'Send logs', RESTART: 'Restart' };
export const DEVICE_LOG_LIMIT = 65_536;
export const QUIET_AFTER_MINUTES = 15;

/** A device last heard before this is quiet. */
export const quietBefore = (): string => fromNow(-QUIET_AFTER_MINUTES * 60_000);

export interface Heartbeat {
  version?: string;
  recentLogs?: string;
  filesWaiting?: number;
  filesRefused?: number;
}

export interface HeartbeatAnswer {
  siteId: string | null;
  command: keyof typeof DEVICE_COMMANDS | null;
}

/** A gateway at a clinic. With its token it reports in, and uploads for its own site. */
export const Device = defineEntity({
  name: 'DeviceEntity',
  table: 'devices',
  label: 'Device',
  fields: {
    deviceName: text({ required: true }),
    deviceMacAddress: text({ required: true, unique: true, maxLength: 64 }),
    siteId: reference('SiteEntity'),
    installDate: date({ required: true }),
    lastContact: instant({ unaudited: true }),
    version: text({ maxLength: 64 }),
    recentLogs: longText({ maxLength: DEVICE_LOG_LIMIT, unaudited: true }),
    /** As it last reported: files that it has yet to forward, and those of them that this server would not take. */
    filesWaiting: integer({ managed: true, unaudited: true }),
    filesRefused: integer({ managed: true, unaudited: true }),
    /** Staff have been mailed that it is quiet. Its next contact clears this. */
    warnedQuiet: boolean({ default: false, managed: true }),
    /** Waits here until the device next reports in. */
    command: choice(DEVICE_COMMANDS),
    tokenHash: text({ managed: true, secret: true, unique: true, exact: true, maxLength: 64 }),
    tokenIssued: instant({ managed: true }),
  },
  rights: keptBy(superAdmins),
});

/** A cart that has sent to a site's AE title. */
export const SiteSender = defineEntity({
  name: 'SiteSenderEntity',
  table: 'site_senders',
  label: 'Sender',
  fields: {
    siteId: reference('SiteEntity', { required: true, cascade: true }),
    callingAETitle: text({ default: '', maxLength: 64 }),
    callingAddress: text({ default: '', maxLength: 64 }),
    /** To the minute. */
    lastHeard: instant({ required: true }),
    /** False when the site's list of senders left it out, so that its files were held. */
    accepted: boolean({ default: true }),
  },
  uniques: [['siteId', 'callingAETitle', 'callingAddress']],
  unaudited: true,
  rights: { read: siteReaders },
});
