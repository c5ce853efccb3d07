import { keysOf } from '@chordae/domain/entities/choices.ts';
import { LOOKUP_MODES } from '@chordae/domain/referrers.ts';
import Type from 'typebox';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { importDirectory } from './import.ts';
import { checkDirectoryAddress, lookUp } from './lookup.ts';

export const referrers: Feature = {
  hooks: [checkDirectoryAddress],
  routes: [
    route({
      method: 'POST',
      path: '/api/entity/StudyEntity/MedicalObjects/provider/lookup',
      access: 'user',
      documented: { summary: 'Find a doctor in the site’s directory, and at Medical-Objects where the site uses it' },
      body: Type.Object({
        siteId: Type.String(),
        lookupString: Type.String({ maxLength: 100 }),
        searchBy: Type.Optional(Type.Enum(keysOf(LOOKUP_MODES))),
        firstName: Type.Optional(Type.String({ maxLength: 100 })),
        radiusKm: Type.Optional(Type.Number({ exclusiveMinimum: 0, maximum: 1000 })),
      }),
      handle: ({ store, body, platform }) =>
        lookUp(platform.config, store, {
          searchBy: 'NAME',
          radiusKm: 10,
          ...body,
          lookupString: body.lookupString.trim(),
        }),
    }),
    route({
      method: 'POST',
      path: '/api/entity/SiteEntity/:id/referrers',
      access: 'user',
      documented: { summary: 'Import the referrer directory from CSV', bodyType: 'text/csv' },
      handle: ({ store, params, upload }) => importDirectory(store, params.id, upload),
    }),
  ],
};
