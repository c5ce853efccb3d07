import { User } from '@chordae/domain/entities/users.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { FirstSetup } from '@chordae/domain/setup.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { publicAddress, SettingsError, type Config } from '../../platform/config.ts';
import type { Feature, Platform } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { offerRecovery } from '../accounts/password-changes.ts';
import { demandGoodPassword, isCommonPassword } from '../accounts/passwords.ts';
import { createDemoClinic } from '../demo/clinic.ts';
import { openDemoClinic } from '../demo/feature.ts';
import { createActiveUser, createFirstRecords } from './first-records.ts';
import { checkSetupToken, finishSetup, issueSetupToken } from './setup-token.ts';

const WithToken = Type.Object({ token: Type.String() });

async function createAdminFromSettings(
  store: Store,
  { ADMIN_EMAIL: email, ADMIN_PASSWORD: password }: Config,
): Promise<void> {
  if (!email && !password) return;
  if (!email || !password) throw new SettingsError('Give ADMIN_EMAIL and ADMIN_PASSWORD together, or neither.');
  await createActiveUser(store, { email, password, groups: ['SuperAdmin'] }).catch((error: unknown) => {
    throw error instanceof ApiError ? new SettingsError(`ADMIN_PASSWORD: ${error.errors[0]?.message}`) : error;
  });
  if (await isCommonPassword(password)) console.log('ADMIN_PASSWORD is easily guessed. Change it on the Profile Page.');
}

function withSetupToken<Result>(
  { system }: Platform,
  token: string,
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  return finishSetup(system, async (store) => {
    await checkSetupToken(store, token);
    return work(store);
  });
}

/** There is no default password: an empty installation gets its first user from the settings or a one-time link. */
async function admitFirstUser({ system, config }: Platform): Promise<void> {
  if ((await system.count(User)) > 0) return;
  if (config.ADMIN_EMAIL || config.ADMIN_PASSWORD || config.DEMO) {
    await finishSetup(system, async (store) => {
      await createAdminFromSettings(store, config);
      if (config.DEMO) await createDemoClinic(store);
    });
  } else {
    const link = `${publicAddress(config)}/setup#token=${await issueSetupToken(system)}`;
    console.log(`This installation is empty. Set it up with this link, which works once:\n  ${link}`);
  }
}

export const setup: Feature = {
  async start(platform) {
    await admitFirstUser(platform);
    await offerRecovery(platform);
  },
  routes: [
    route({
      method: 'POST',
      path: '/api/setup/check',
      access: 'public',
      body: WithToken,
      handle: ({ platform, body }) => checkSetupToken(platform.system, body.token),
    }),
    route({
      method: 'POST',
      path: '/api/setup',
      access: 'public',
      body: FirstSetup,
      handle: ({ platform, body }) =>
        withSetupToken(platform, body.token, async (store) => {
          await demandGoodPassword(platform.config, body.password);
          await createFirstRecords(store, body);
        }),
    }),
    route({
      method: 'POST',
      path: '/api/setup/demo',
      access: 'public',
      body: WithToken,
      async handle({ platform, body }) {
        await withSetupToken(platform, body.token, createDemoClinic);
        return openDemoClinic(platform);
      },
    }),
  ],
};
