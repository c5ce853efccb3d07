import { useLocation } from 'react-router';

/** What a link carries after its `#`, which a browser sends to no server and so to no proxy's log. */
export const useLinkSecrets = (): URLSearchParams => new URLSearchParams(useLocation().hash.slice(1));
