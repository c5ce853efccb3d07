import { BlockList, isIP, isIPv6 } from 'node:net';

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');

export function isNetwork(network: string): boolean {
  const [, address = '', bits = 0] = /^([^/]+)(?:\/(\d+))?$/.exec(network.trim()) ?? [];
  return isIP(address) !== 0 && Number(bits) <= (isIPv6(address) ? 128 : 32);
}

/** Tells whether an address is in any of these networks. An IPv4 address counts also when written as IPv6. */
export function among(networks: string[]): (address: string) => boolean {
  const list = new BlockList();
  for (const network of networks) {
    const [first = '', bits] = network.trim().split('/');
    list.addSubnet(first, Number(bits ?? (isIPv6(first) ? 128 : 32)), familyOf(first));
  }
  return (address) => list.check(address.replace(/%.*/, ''), familyOf(address));
}
