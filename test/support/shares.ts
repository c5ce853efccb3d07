import { ApiClient } from './api-client.ts';

export const SHARES = '/api/entity/ShareLinkEntity';

/** A new link, and a visitor who has accepted its terms. */
export async function openShare(sharer: ApiClient, studyId: string) {
  const link = await sharer.post(SHARES, { studyId, emailAddress: 'gp@practice.example' });
  const api = new ApiClient(sharer.url);
  await api.post(`${SHARES}/OpenShareLink`, { studyId, shareKey: link.shareKey, acceptTerms: true });
  return { link, api };
}
