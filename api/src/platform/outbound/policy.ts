import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Config } from '../config.ts';
import { among } from '../http/networks.ts';

export interface Endpoint {
  host: string;
  port: number;
}

/** Its message is fit for the person who entered the address. */
export class RefusedAddress extends Error {
  readonly code = 'ADDRESS_NOT_ALLOWED';
}

const USUAL_PORTS: Record<string, number> = {
  'http:': 80,
  'https:': 443,
  'mysql:': 3306,
  'mariadb:': 3306,
  'redis:': 6379,
  'rediss:': 6379,
  'smtp:': 587,
  'smtps:': 465,
};

export function endpointOf(url: string): Endpoint {
  const { hostname, port, protocol } = new URL(url);
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || USUAL_PORTS[protocol]) };
}

/** Link-local, unspecified and multicast addresses, and those where cloud machines are given their credentials. */
const isReserved = among([
  '0.0.0.0/8',
  '169.254.0.0/16',
  '224.0.0.0/3',
  '100.100.100.200',
  '168.63.129.16',
  '::',
  'fe80::/10',
  'ff00::/8',
  'fd00:ec2::/32',
  'fd20:ce::254',
  '64:ff9b::169.254.0.0/112',
]);

function isThisMachine(address: string): boolean {
  const own = Object.values(networkInterfaces()).flatMap((cards = []) => cards.map((card) => card.address));
  return among(['127.0.0.0/8', '::1', ...own])(address);
}

function partsOf(config: Config): Endpoint[] {
  const databaseIfNetworked = config.DATABASE_URL?.includes('socket=') ? undefined : config.DATABASE_URL;
  const urls = [config.ORTHANC_URL, config.SMTP_URL, config.VALKEY_URL, databaseIfNetworked];
  return [
    ...[config.PORT, config.DICOM_PORT, config.HL7_PORT].map((port) => ({ host: '127.0.0.1', port })),
    ...urls.flatMap((url) => (url ? [endpointOf(url)] : [])),
  ];
}

export async function addressesOf(host: string): Promise<string[]> {
  return isIP(host) ? [host] : (await lookup(host, { all: true })).map(({ address }) => address);
}

async function isOwnPart(config: Config, address: string, port: number): Promise<boolean> {
  const parts = partsOf(config).filter((part) => part.port === port);
  const theirs = (await Promise.all(parts.map(({ host }) => addressesOf(host).catch(() => [])))).flat();
  return among(theirs)(address) || (theirs.some(isThisMachine) && isThisMachine(address));
}

/** Private networks and this machine's other ports are allowed, since that is where a clinic's receivers are. */
export async function requireAllowed(config: Config, address: string, port: number): Promise<void> {
  if (isReserved(address))
    throw new RefusedAddress('This address is link-local or reserved, so nothing may be sent to it.');
  if (await isOwnPart(config, address, port))
    throw new RefusedAddress('This address and port belong to Chordae itself.');
  if (config.OUTBOUND_NETWORKS && !among(config.OUTBOUND_NETWORKS.split(','))(address))
    throw new RefusedAddress('This address is outside the networks that the operator allows.');
}
