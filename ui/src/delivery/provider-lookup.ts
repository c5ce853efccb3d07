import type { LookupAnswer, LookupMode } from '@chordae/domain/referrers.ts';
import { api } from '../client/api.ts';

export interface Lookup {
  siteId: string;
  lookupString: string;
  searchBy?: LookupMode;
  firstName?: string;
  radiusKm?: number;
}

export const lookUp = (lookup: Lookup): Promise<LookupAnswer> =>
  api.post('/api/entity/StudyEntity/MedicalObjects/provider/lookup', lookup);
