import type { Feature } from '../../platform/feature.ts';
import { sealCredentials } from './credentials.ts';

export const security: Feature = { hooks: sealCredentials };
