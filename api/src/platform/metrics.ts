import { Histogram, Registry } from 'prom-client';

/** What this process has done. Labels come from our own code, never from a caller. */
export const processMetrics = new Registry();

export const requestSeconds = new Histogram({
  name: 'chordae_request_duration_seconds',
  help: 'Time from a request to the end of its answer.',
  labelNames: ['route', 'status'],
  buckets: [0.01, 0.03, 0.1, 0.3, 1, 3, 10],
  registers: [processMetrics],
});

export const jobSeconds = new Histogram({
  name: 'chordae_job_duration_seconds',
  help: 'Time of one attempt at a job.',
  labelNames: ['kind', 'outcome'],
  buckets: [0.1, 0.3, 1, 3, 10, 60],
  registers: [processMetrics],
});
