import { startIdentityProvider } from './stand-ins/identity-provider.ts';
import { freePortSettings, startInstallation } from './installation.ts';
import { startMailbox } from './stand-ins/mailbox.ts';

export type Hospital = Awaited<ReturnType<typeof startHospital>>;

/** An installation of its own, which sends mail, offers single sign-on and believes X-Forwarded-For. */
export async function startHospital() {
  const ports = await freePortSettings();
  const PUBLIC_URL = `http://${ports.HOST}:${ports.PORT}`;
  const mailbox = await startMailbox();
  const provider = await startIdentityProvider(`${PUBLIC_URL}/login/sso`);
  const mail = { SMTP_URL: mailbox.url, MAIL_FROM: 'Chordae <chordae@hospital.example>', PUBLIC_URL };
  const installation = await startInstallation({
    env: {
      ...ports,
      ...mail,
      ...provider.settings,
      OIDC_NAME: 'Hospital ID',
      TRUST_PROXY: '1',
      RECOVER_ADMIN: 'admin@example.test',
    },
  });
  async function stop() {
    await installation.stop();
    await mailbox.stop();
    provider.stop();
  }
  return { installation, mailbox, provider, stop };
}
