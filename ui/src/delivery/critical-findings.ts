import { CriticalFinding } from '@chordae/domain/entities/critical-findings.ts';
import type { Presented } from '@chordae/domain/entities/model/entity.ts';

export type Finding = Presented<typeof CriticalFinding>;
export const CRITICAL_FINDINGS = `/api/entity/${CriticalFinding.name}`;
