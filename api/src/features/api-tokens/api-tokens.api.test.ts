import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import dicomWeb from 'dicomweb-client';
import XMLHttpRequest from 'xhr2';
import type { BearerClient } from '../../../../test/support/api-client.ts';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { studyWithFiles } from '../../../../test/support/send-dicom.ts';

const TOKENS = '/api/entity/ApiTokenEntity';

function clientOf({ url, token }: BearerClient): any {
  Object.assign(globalThis, { XMLHttpRequest });
  return new dicomWeb.api.DICOMwebClient({
    url: `${url}/dicom-web`,
    headers: { Authorization: `Bearer ${token}` },
    verbose: false,
  });
}

describe('an API token', () => {
  let clinic: Clinic;
  before(async () => void (clinic = await createClinic()));
  const statusFor = async (token: BearerClient) => (await token.send('GET', '/dicom-web/studies')).status;

  it('lets dicomweb-client store, search and retrieve, and the trail names it', async () => {
    const [writer, reader] = [await clinic.addToken({ mayUpload: true }), await clinic.addToken({ name: 'Research' })];
    const { files, studyInstanceUid } = await makeStudy({ size: 'tiny', protocol: 'brief', studyDate: '2026-03-02' });
    const datasets = files.map(({ bytes }) => new Uint8Array(bytes).buffer);
    expect(
      await clientOf(reader)
        .storeInstances({ datasets })
        .catch(({ status }: any) => status),
    ).to.be.oneOf([403, 404]);
    await clientOf(writer).storeInstances({ datasets });
    const study = await studyWithFiles(clinic.admin, studyInstanceUid, files.length);

    const client = clientOf(reader);
    const found = await client.searchForStudies({ queryParams: { StudyDate: '20260302' } });
    expect(found.map((each: any) => each['0020000D'].Value[0])).to.eql([studyInstanceUid]);
    const metadata = await client.retrieveStudyMetadata({ studyInstanceUID: studyInstanceUid });
    expect(metadata).to.have.length(files.length);
    const [seriesInstanceUID, sopInstanceUID] = ['0020000E', '00080018'].map((tag) => metadata[0][tag].Value[0]);
    const uids = { studyInstanceUID: studyInstanceUid, seriesInstanceUID, sopInstanceUID };
    const original = files.find((file) => file.sopInstanceUid === sopInstanceUID)!;
    expect(Buffer.from(await client.retrieveInstance(uids)).equals(original.bytes)).to.equal(true);
    expect(await client.retrieveInstanceFrames({ ...uids, frameNumbers: [1, 2] })).to.have.length(2);

    const { data } = await clinic.admin.get(`/api/entity/AuditEntity?studyId=${study.id}&userId=${reader.id}`);
    expect(data.map(({ eventType, actorName }: any) => `${eventType} ${actorName}`)).to.include.members([
      'VIEW API token Research',
      'EXPORT API token Research',
    ]);
    expect((await clinic.admin.get(`${TOKENS}/${reader.id}`)).lastUsed).to.be.a('string');
    await clinic.admin.delete(`/api/entity/StudyEntity/${study.id}`);
    expect(await reader.get('/dicom-web/studies')).to.eql([]);
  });

  it('ends when it is revoked or expires, and its text is kept nowhere', async () => {
    const [revoked, brief] = [await clinic.addToken(), await clinic.addToken({ days: 1e-6 })];
    expect(await statusFor(revoked)).to.equal(200);
    await clinic.admin.post(`${TOKENS}/${revoked.id}/revoke`);
    expect(await statusFor(revoked)).to.equal(401);
    await eventually(async () => expect(await statusFor(brief)).to.equal(401));
    const trail = await clinic.admin.get(`/api/entity/AuditEntity?recordId=${revoked.id}`);
    expect(trail.data.map(({ eventType }: any) => eventType)).to.eql(['UPDATE', 'CREATE']);
    expect(JSON.stringify([trail, await clinic.admin.get(TOKENS)])).not.to.include(revoked.token);
  });

  it('can be sent from another origin to DICOMweb and FHIR alone, where cookies cannot', async () => {
    const asked = {
      Origin: 'https://viewer.example',
      'Access-Control-Request-Method': 'GET',
      'Access-Control-Request-Headers': 'authorization',
    };
    const allowed = async (path: string) => {
      const { headers } = await clinic.admin.send('OPTIONS', path, undefined, asked);
      return ['Origin', 'Headers', 'Credentials'].map((name) => headers.get(`Access-Control-Allow-${name}`));
    };
    for (const path of ['/dicom-web/studies', '/fhir/metadata'])
      expect(await allowed(path)).to.eql(['*', 'authorization', null]);
    expect(await allowed('/api/entity/StudyEntity')).to.eql([null, null, null]);
  });
});
