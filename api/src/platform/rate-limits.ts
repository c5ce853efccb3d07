import type { Redis } from 'ioredis';
import { hash } from 'node:crypto';
import { RateLimiterMemory, RateLimiterRedis, type RateLimiterAbstract } from 'rate-limiter-flexible';

export interface RateLimit {
  /** Counts one use, or that many, and answers whether it is within the limit. */
  allows(key: string, uses?: number): Promise<boolean>;
  left(key: string): Promise<number>;
  takeBack(key: string): Promise<unknown>;
}

let valkey: Redis | undefined;

export function countInValkey(client: Redis | undefined): void {
  valkey = client;
}

/** Counted across the installation. While Valkey is out of reach, each process counts for itself. */
export function rateLimit(name: string, points: number, seconds: number): RateLimit {
  const options = { keyPrefix: `chordae:${name}`, points, duration: seconds };
  const own = new RateLimiterMemory(options);
  const limiter = (): RateLimiterAbstract =>
    valkey ? new RateLimiterRedis({ ...options, storeClient: valkey, insuranceLimiter: own }) : own;
  // Keys are people's addresses, which Valkey has no need to know.
  const hidden = (key: string): string => hash('sha256', key, 'base64url');
  return {
    allows: async (key, uses = 1) => (await limiter().penalty(hidden(key), uses)).consumedPoints <= points,
    left: async (key) => points - (await limiter().penalty(hidden(key), 0)).consumedPoints,
    takeBack: (key) => limiter().reward(hidden(key)),
  };
}
