import type { Config } from '../../api/src/platform/config.ts';

/** Enough settings for the address guard, with no installation behind them. */
export const bareConfig = (settings: Partial<Config> = {}): Config =>
  ({ PORT: 1, DICOM_PORT: 2, HL7_PORT: 3, ORTHANC_URL: 'http://127.0.0.1:4', ...settings }) as Config;
