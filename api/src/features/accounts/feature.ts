import type { Feature } from '../../platform/feature.ts';
import { accountChangeHook, newAdministratorHook } from './account-hooks.ts';
import { accountListRoutes } from './lists/account-lists.ts';
import { administrationRoutes } from './administration.ts';
import { lastSuperAdminHooks } from './last-super-admin.ts';
import { lockRoutes } from './sign-in/lock.ts';
import { ownSignInRoutes } from './sign-in/own-sign-ins.ts';
import { offerReset, passwordRoutes } from './password-changes.ts';
import { passwordHook } from './passwords.ts';
import { preferenceRoutes } from './preferences.ts';
import { registrationRoutes } from './registration.ts';
import { secondFactorRoutes } from './sign-in/second-factor-routes.ts';
import { signInRoutes } from './sign-in/sign-in.ts';
import { singleSignOnRoutes } from './sign-in/single-sign-on.ts';
import { userSearchRoute } from './lists/user-search.ts';

export const accounts: Feature = {
  routes: [
    ...signInRoutes,
    ...singleSignOnRoutes,
    ...secondFactorRoutes,
    ...lockRoutes,
    ...ownSignInRoutes,
    ...registrationRoutes,
    ...passwordRoutes,
    ...preferenceRoutes,
    ...administrationRoutes,
    ...accountListRoutes,
    userSearchRoute,
  ],
  jobs: [offerReset],
  hooks: [...lastSuperAdminHooks, passwordHook, accountChangeHook, newAdministratorHook],
};
