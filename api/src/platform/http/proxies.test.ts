import { expect } from 'chai';
import { among } from './networks.ts';
import { callerOf } from './proxies.ts';

describe('the caller behind proxies', () => {
  const cases = [
    ['is the peer, when that is no proxy', '203.0.113.9', '198.51.100.1', '203.0.113.9'],
    ['is whom the proxy heard, whatever they claim', '10.0.0.1', '198.51.100.1, 203.0.113.9', '203.0.113.9'],
    ['is found through two proxies', '::ffff:10.0.0.1', '198.51.100.1,203.0.113.9,10.0.0.2', '203.0.113.9'],
    ['has no port', '10.0.0.1', '203.0.113.9:51234', '203.0.113.9'],
    ['may be IPv6', '10.0.0.1', '[2001:db8::1]:51234', '2001:db8::1'],
    ['is the proxy, when it names nobody', '10.0.0.1', '', '10.0.0.1'],
    ['is never free text', '10.0.0.1', '203.0.113.9, the admin', '10.0.0.1'],
  ] as const;
  for (const [name, peer, forwardedFor, caller] of cases)
    it(name, () => expect(callerOf(peer, forwardedFor, among(['10.0.0.0/24']))).to.equal(caller));
});
