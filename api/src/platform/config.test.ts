import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { readConfig } from './config.ts';
import { SETTINGS_PAGE, settingsPage } from './settings-page.ts';

const FROM_LAUNCHER = ['DATA_DIR', 'ORTHANC_URL', 'ORTHANC_USER', 'ORTHANC_PASSWORD', 'CHROMIUM_PATH'];
const reading = (settings: object) => () =>
  readConfig({
    ...Object.fromEntries(FROM_LAUNCHER.map((name) => [name, 'x'])),
    DATABASE_URL: 'mysql://db/chordae',
    ...settings,
  });

describe('the settings', () => {
  it('name what mail and single sign-on still need', () => {
    expect(reading({ SMTP_URL: 'smtp://mail.example' })).to.throw('SMTP_URL also needs MAIL_FROM and PUBLIC_URL.');
    expect(reading({ OIDC_ISSUER: 'https://id.example', OIDC_CLIENT_ID: 'a' })).to.throw('needs OIDC_CLIENT_SECRET.');
  });

  it('refuse a provider on plain HTTP elsewhere, and a password minimum under 8', () => {
    const client = { OIDC_CLIENT_ID: 'a', OIDC_CLIENT_SECRET: 'b' };
    expect(reading({ ...client, OIDC_ISSUER: 'http://localhost.other.example' })).to.throw(/^OIDC_ISSUER:/);
    expect(reading({ PASSWORD_MIN_LENGTH: '6' })).to.throw(/^PASSWORD_MIN_LENGTH:/);
    expect(reading({ PASSWORD_MIN_LENGTH: '16' })().PASSWORD_MIN_LENGTH).to.equal(16);
  });

  it('say what a refused one is for, without repeating its value', () => {
    expect(reading({ SMTP_URL: 'user:secret@mail.example' })).to.throw(/^SMTP_URL: (?!.*secret).*The mail server/);
  });

  it('are documented as they are declared (run `npm run settings`)', () => {
    expect(readFileSync(SETTINGS_PAGE, 'utf8')).to.equal(settingsPage());
  });
});
