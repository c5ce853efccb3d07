import { expect } from 'chai';
import { entityNamed } from '../all.ts';
import { PUBLISHED_ENTITIES, relationsOf } from './relations.ts';

describe('the names that integrators rely on', () => {
  const lists = {
    UserEntity: ['audits', 'sessionUsers', 'sites', 'userSiteRequests', 'userServices'],
    SuperAdminEntity: ['audits'],
    PatientEntity: ['studies'],
    SiteEntity: ['devices', 'patients', 'reportTemplates', 'requestedSites', 'sessionSites', 'users', 'siteServices'],
    SiteGroupEntity: ['sites'],
    StudyEntity: ['doctors', 'measurements', 'shareLinks', 'studyFiles', 'holterReport', 'report', 'structuredReport'],
  };

  it('give each list a plain plural', () => {
    for (const [name, wanted] of Object.entries(lists))
      expect([...relationsOf(entityNamed(name)!).keys()], name).to.include.members(wanted);
    const all = PUBLISHED_ENTITIES.flatMap((entity) => [...relationsOf(entity).keys()]);
    expect(all.filter((name) => name.endsWith('ss'))).to.deep.equal([]);
  });
});
