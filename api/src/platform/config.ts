import { PASSWORD_MIN_LENGTH } from '@chordae/domain/access/password.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { resolve } from 'node:path';
import Type, {
  type Static,
  type TInteger,
  type TLiteral,
  type TOptional,
  type TString,
  type TStringOptions,
} from 'typebox';
import { DISK_RESERVE_MB } from './disk.ts';
import { validateQuery } from './http/validation.ts';

const port = (fallback: number, description: string): TInteger =>
  Type.Integer({ minimum: 1, maximum: 65535, default: fallback, description });
const text = (description: string, rules: TStringOptions = {}): TString => Type.String({ description, ...rules });
const optional = (description: string, rules?: TStringOptions): TOptional<TString> =>
  Type.Optional(text(description, rules));
const file = (description: string): TOptional<TString> =>
  optional(`${description} The full path of a PEM file.`, { pattern: '^/' });
const hours = (fallback: number, description: string): TInteger =>
  Type.Integer({ minimum: 0, maximum: 600, default: fallback, description: `${description} 0 turns that off.` });
const flag = (description: string): TOptional<TLiteral<'1'>> => Type.Optional(Type.Literal('1', { description }));

const DATABASE_URL = '^mysql://([^%/?#\\s]|%[0-9a-fA-F]{2})+/\\w+(\\?(tls=1|socket=[^&]+))?$';

/** Settings that are of no use without others. */
export const NEEDS: Record<string, string[]> = {
  VALKEY_URL: ['SECRET_KEY', 'FILES_BUCKET', 'PUBLIC_URL'],
  FILES_BUCKET: ['FILES_REGION'],
  FILES_ACCESS_KEY_ID: ['FILES_SECRET_ACCESS_KEY'],
  ALERT_EMAIL: ['SMTP_URL'],
  SMTP_URL: ['MAIL_FROM', 'PUBLIC_URL'],
  TLS_CERT_FILE: ['TLS_KEY_FILE'],
  TLS_KEY_FILE: ['TLS_CERT_FILE'],
  DICOM_TLS_CERT_FILE: ['DICOM_TLS_KEY_FILE'],
  DICOM_TLS_KEY_FILE: ['DICOM_TLS_CERT_FILE'],
  DICOM_TLS_CA_FILE: ['DICOM_TLS_CERT_FILE'],
  OIDC_ISSUER: ['OIDC_CLIENT_ID', 'OIDC_CLIENT_SECRET'],
};

/** Every setting, under its heading in docs/settings.md. `npm run settings` writes that page from here. */
export const SETTINGS = {
  Addresses: {
    HOST: text('The address that the portal and API listen on.', { default: '127.0.0.1' }),
    PORT: port(8080, 'The port of the portal and API.'),
    DICOM_PORT: port(
      4242,
      'Where carts send. It listens on every address, because Orthanc cannot bind to one: use a firewall.',
    ),
    DICOM_ADDRESS: optional("What a site's page tells carts to send to. By default this machine's IPv4 addresses.", {
      format: 'host',
    }),
    HL7_PORT: port(2575, 'Where orders arrive, on `HOST`.'),
    PUBLIC_URL: optional(
      'The address that people type, such as `https://echo.example`. Mailed links and single sign-on use it. By default made from `HOST` and `PORT`.',
      { pattern: '^https?://[^/?#@\\s]+/?$' },
    ),
    TRUST_PROXY: optional(
      'The addresses or networks of the reverse proxies in front, such as `127.0.0.1,10.1.0.0/16`, whose `X-Forwarded-` headers are believed. `1` takes whoever connects for one proxy.',
      { format: 'proxies' },
    ),
    OUTBOUND_NETWORKS: optional(
      'The only networks that [addresses entered by administrators](security.md#addresses-that-administrators-enter) may lead to, such as `10.0.0.0/8,192.168.1.20`.',
      { format: 'networks' },
    ),
  },
  Encryption: {
    TLS_CERT_FILE: file('A certificate and its chain. `PORT` then speaks HTTPS alone. It is read again every hour.'),
    TLS_KEY_FILE: file('Its private key.'),
    DICOM_TLS_CERT_FILE: file(
      'A certificate. `DICOM_PORT` then speaks DICOM TLS alone. `npm start` gives it to Orthanc.',
    ),
    DICOM_TLS_KEY_FILE: file('Its private key.'),
    DICOM_TLS_CA_FILE: file('Certificates to trust. A cart must then show one of them, or one that they signed.'),
  },
  Folders: {
    DATA_DIR: text('Where everything is stored. `npm start` uses `data/` unless told.'),
    EXCHANGE_DIR: optional(
      'The full path that holds the folders which messaging clients watch. By default `exchange/` in the data folder.',
      { pattern: '^/' },
    ),
    ANALYSIS_DIR: optional(
      'The full path where recordings go for analysis, and their PDFs come back. By default `analysis/` in the data folder.',
      { pattern: '^/' },
    ),
  },
  Accounts: {
    ADMIN_EMAIL: optional('With `ADMIN_PASSWORD`, creates the first super admin in place of the set-up link.', {
      format: 'email',
    }),
    ADMIN_PASSWORD: optional("The first super admin's password."),
    PASSWORD_MIN_LENGTH: Type.Integer({
      minimum: 8,
      maximum: 128,
      default: PASSWORD_MIN_LENGTH,
      description: 'From 8 to 128. A password also needs a capital, a number and a symbol.',
    }),
    IDLE_LOCK_MINUTES: Type.Number({
      exclusiveMinimum: 0,
      maximum: 720,
      default: 30,
      description: "An idle screen locks after this long, at most 720. A site's page can shorten it for its users.",
    }),
    RECOVER_ADMIN: optional(
      "A locked-out super admin's address. The start prints a link that sets a new password and removes the second factor.",
      { format: 'email' },
    ),
  },
  Mail: {
    SMTP_URL: optional('The mail server, such as `smtp://user:password@mail.example:587?requireTLS=true`.', {
      pattern: '^smtps?://',
    }),
    MAIL_FROM: optional('The address that mail comes from.'),
  },
  Monitoring: {
    ALERT_EMAIL: optional('Where alerts go. By default to every active super admin.', { format: 'email' }),
    ALERT_CHECK_SECONDS: Type.Number({
      minimum: 0.1,
      maximum: 3600,
      default: 60,
      description: 'How often to look for trouble. What two looks in a row find is mailed.',
    }),
    BACKUP_ALERT_HOURS: hours(36, 'A last backup older than this needs attention.'),
    QUIET_SENDER_HOURS: hours(120, 'A cart that has sent nothing for this long needs attention.'),
    METRICS_TOKEN: optional('Opens `/metrics` to a caller with this bearer token, of 20 characters or more.', {
      minLength: 20,
    }),
  },
  'Single sign-on': {
    OIDC_ISSUER: optional("The OpenID Connect provider's `https://` address. It turns single sign-on on.", {
      pattern: '^(https://|http://(127\\.0\\.0\\.1|localhost)([:/]|$))',
    }),
    OIDC_CLIENT_ID: optional('The name that the provider knows this installation by.'),
    OIDC_CLIENT_SECRET: optional('Its secret at the provider.'),
    OIDC_NAME: text("The provider's name on the button.", { default: 'single sign-on' }),
    OIDC_TRUST_EMAIL: flag('`1` takes addresses that the provider does not mark as verified.'),
    OIDC_REUSE_SESSION: flag(
      '`1` lets a sign-in ride on a session at the provider. Unlocking never does. Leave it off for shared computers.',
    ),
  },
  Operating: {
    CALLS_PER_MINUTE: Type.Integer({
      minimum: 60,
      default: 20_000,
      description: 'How many calls one sign-in, share link, device or visiting address may make.',
    }),
    UPLOAD_GB_PER_DAY: Type.Number({
      exclusiveMinimum: 0,
      default: 100,
      description: 'How much one user or API token may upload in a day. Carts and gateways have no quota.',
    }),
    LOG_LEVEL: Type.Enum(['debug', 'info', 'warn', 'error'], {
      default: 'info',
      description: '`debug`, `info`, `warn` or `error`.',
    }),
    SHUTDOWN_SECONDS: Type.Integer({
      minimum: 0,
      maximum: 25,
      default: 20,
      description: 'How long a stop waits for the requests and jobs under way, at most 25.',
    }),
    DISK_RESERVE_MB: Type.Integer({
      minimum: 0,
      default: DISK_RESERVE_MB,
      description: 'With less free space than this, new images are refused, so that reporting can go on.',
    }),
    SOURCE_URL: optional("Where this installation's source is kept, for a link in the administration area.", {
      pattern: '^https?://',
    }),
    DEMO: flag('`1` fills an empty installation with the demo clinic, as `npm run demo` does.'),
  },
  'Several machines': {
    ROLE: Type.Optional(
      Type.Enum(['api', 'worker', 'orthanc'], {
        description:
          '`api` answers calls and takes orders, `worker` runs jobs, and `orthanc` runs Orthanc for the others. By default one process does it all.',
      }),
    ),
    VALKEY_URL: optional(
      'The Valkey or Redis server through which processes share live updates and rate limits, such as `redis://:password@valkey:6379`. `rediss://` uses TLS.',
      { pattern: '^rediss?://' },
    ),
    SECRET_KEY: optional(
      "The installation's key as 64 hexadecimal digits, in place of `secret.key` in the data folder.",
      {
        pattern: '^[0-9a-fA-F]{64}$',
      },
    ),
    FILES_BUCKET: optional('The S3 bucket for documents, uploads and prepared frames, in place of the data folder.'),
    FILES_REGION: optional("The bucket's region."),
    FILES_ENDPOINT: optional("The address of an S3 server other than Amazon's.", { pattern: '^https?://' }),
    FILES_ACCESS_KEY_ID: optional("The bucket's access key. Without one, the machine's own AWS role is used."),
    FILES_SECRET_ACCESS_KEY: optional("That key's secret."),
    FILES_COPIES_GB: Type.Number({
      minimum: 1,
      default: 20,
      description:
        'How much of the bucket a process keeps in its data folder. The last ten minutes are kept regardless.',
    }),
  },
  'Other programs': {
    DATABASE_URL: text(
      'An outside MySQL or MariaDB, as `mysql://user:password@host:3306/database`, ending in `?tls=1` for TLS. Without it `npm start` runs its own.',
      { pattern: DATABASE_URL },
    ),
    ORTHANC_URL: text(
      'The HTTP address of a process whose `ROLE` is `orthanc`. Without it `npm start` runs its own Orthanc.',
    ),
    ORTHANC_USER: text('The user at Orthanc.', { default: 'chordae' }),
    ORTHANC_PASSWORD: text("That user's password. For an Orthanc that only it uses, `npm start` makes one."),
    ORTHANC_PORT: port(8042, "Orthanc's HTTP port when `ROLE` is `orthanc`, on every address."),
    ORTHANC_DATABASE_URL: optional(
      "A database for Orthanc's index in place of its SQLite file, written as `DATABASE_URL` is. Choose before the first study.",
      { pattern: DATABASE_URL },
    ),
    WORKLIST_DIR: optional('Where Orthanc reads the modality worklist. `npm start` sets it where it runs Orthanc.'),
    CHROMIUM_PATH: text('The browser that prints reports. `npm start` finds `chromium` on the PATH unless told.'),
    CHROMIUM_NO_SANDBOX: flag(
      '`1` starts it without its own sandbox, in a container that forbids one. The image sets it.',
    ),
  },
};

type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

const Settings = Type.Object(
  Object.assign({}, ...Object.values(SETTINGS)) as AllOf<(typeof SETTINGS)[keyof typeof SETTINGS]>,
);

export type Config = Static<typeof Settings>;

/** A mistake in how the installation was started, which starting again will not cure. */
export class SettingsError extends Error {}

function meaningOf(name: string): string {
  const { description } = Settings.properties[name as keyof Config] as { description?: string };
  return `(${description})`;
}

export function readConfig(environment: NodeJS.ProcessEnv): Config {
  const given: object = Object.fromEntries(
    Object.entries(environment).filter(([name, value]) => name in Settings.properties && value),
  );
  try {
    validateQuery(Settings, given);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    throw new SettingsError(
      error.errors.map(({ field, message }) => `${field}: ${message} ${meaningOf(field)}`).join('\n'),
    );
  }
  for (const [name, needed] of Object.entries(NEEDS)) {
    const missing = name in given ? needed.filter((other) => !(other in given)) : [];
    if (missing.length > 0) throw new SettingsError(`${name} also needs ${missing.join(' and ')}.`);
  }
  return given as Config;
}

/** The address to give a person: the configured one, or else this machine's. */
export function publicAddress({ PUBLIC_URL, HOST, PORT, TLS_CERT_FILE }: Config): string {
  if (PUBLIC_URL) return new URL(PUBLIC_URL).origin;
  const host = HOST === '0.0.0.0' || HOST === '::' ? '127.0.0.1' : HOST;
  return `${TLS_CERT_FILE ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${PORT}`;
}

export const isHttps = (config: Config): boolean => publicAddress(config).startsWith('https:');

export const exchangeFolder = ({ EXCHANGE_DIR, DATA_DIR }: Config): string =>
  EXCHANGE_DIR ? resolve(EXCHANGE_DIR) : resolve(DATA_DIR, 'exchange');
