import { makeStudy } from '@chordae/phantom/study.ts';
import { expect } from 'chai';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { ApiClient } from '../../../../test/support/api-client.ts';
import { createClinic, type Clinic } from '../../../../test/support/clinic.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import {
  BARS,
  colourBars,
  converted,
  difference,
  imageFile,
  rgbOf,
  videoFile,
} from '../../../../test/support/pictures.ts';
import { clipsOf, newUid, splitPictures, storescu, stow, studyWithFiles } from '../../../../test/support/send-dicom.ts';
import { preparedKey } from './prepared-folder.ts';

const frames = [0, 1, 2, 3].map((frame) => colourBars(frame));
const loopFile = (tags = {}) =>
  imageFile({ ...BARS, NumberOfFrames: 4, FrameTime: 50, ...tags }, [Buffer.concat(frames)]);

describe('a study’s images', () => {
  let clinic: Clinic;
  let api: ApiClient;

  /** Uploads one study, whose files are made with the tags that are handed in. */
  async function upload(make: (tags: object) => Buffer[]) {
    const StudyInstanceUID = newUid();
    const files = make({ StudyInstanceUID });
    await stow(api, clinic.site.id, files);
    const study = await studyWithFiles(api, StudyInstanceUID, files.length);
    const clips = await clipsOf(api, study.id);
    return { study, files, clips, path: `/api/files/${clips[0].studyFileId}` };
  }

  before(async () => {
    clinic = await createClinic();
    api = clinic.doctor.api;
  });

  it('gain a half-size copy where they are large loops, within a few levels of the original', async () => {
    const { files, studyInstanceUid } = await makeStudy({ protocol: ['a4cColour'], report: false });
    await stow(api, clinic.site.id, files);
    const [clip] = await clipsOf(api, (await studyWithFiles(api, studyInstanceUid, 1)).id);
    const path = `/api/files/${clip.studyFileId}/frames`;
    const halves = await eventually(async () => {
      const { headers, body } = await api.send('GET', `${path}?size=half`);
      expect(headers.get('x-frame-size')).to.equal('half');
      return splitPictures(body);
    });
    expect(halves).to.have.length(clip.frameCount);
    const expected = await sharp(splitPictures(await api.get(path))[9])
      .resize(400, 300)
      .raw()
      .toBuffer();
    expect(difference(await rgbOf(halves[9]), expected).mean).to.be.below(1.5);

    const small = await upload((tags) => [loopFile(tags)]);
    expect((await api.send('GET', `${small.path}/frames?size=half`)).headers.get('x-frame-size')).to.equal('full');
  });

  it('are listed in acquisition order, with stills among the loops', async () => {
    const { clips } = await upload((tags) => {
      const at = (SeriesDescription, SeriesNumber, InstanceNumber, ContentTime) => ({
        ...tags,
        SeriesDescription,
        SeriesNumber,
        InstanceNumber,
        ContentDate: '20260302',
        ContentTime,
      });
      return [
        loopFile(at('fourth', 1, 10, '101500')),
        imageFile({ ...BARS, ...at('second', 2, 1, '100130') }, [frames[0]]),
        loopFile(at('third', 1, 2, '101500')),
        loopFile(at('first', 1, 1, '100000')),
      ];
    });
    expect(clips.map((clip) => clip.seriesDescription)).to.eql(['first', 'second', 'third', 'fourth']);
    expect(clips.map((clip) => clip.frameDurationsMs.length)).to.eql([4, 0, 4, 4]);
  });

  it('come as one stream, as single exact frames, as a thumbnail and as the original', async () => {
    const { files, clips, path } = await upload((tags) => [loopFile(tags)]);
    const stream = await api.send('GET', `${path}/frames`);
    const pictures = await Promise.all(splitPictures(stream.body).map(rgbOf));
    expect(pictures.map((pixels, frame) => difference(pixels, frames[frame]).mean < 1.5)).to.eql([
      true,
      true,
      true,
      true,
    ]);
    const third = await api.send('GET', `${path}?frame=3`);
    expect([third.headers.get('Content-Type'), await rgbOf(third.body)]).to.eql(['image/png', frames[2]]);
    const thumbnail = await api.send('GET', clips[0].thumbnail);
    expect(thumbnail.headers.get('Content-Type')).to.equal('image/jpeg');
    const original = await api.send('GET', `${path}?download=true`);
    const { fileName } = await api.get(`/api/files/metadata/${clips[0].studyFileId}`);
    expect(original.body.equals(files[0])).to.equal(true);
    expect(original.headers.get('Content-Disposition')).to.equal(`attachment; filename="${fileName}"`);
    for (const answer of [stream, third, thumbnail, original])
      expect(answer.headers.get('Cache-Control')).to.equal('no-store');
    for (const frame of ['0', '5', 'x', '1.5'])
      expect((await api.send('GET', `${path}?frame=${frame}`)).status, frame).to.equal(400);
  });

  it('are prepared on arrival, and again if what was prepared is deleted', async () => {
    const { clips, path } = await upload((tags) => [loopFile(tags)]);
    const { fingerprint } = await api.get(`/api/entity/StudyFileEntity/${clips[0].studyFileId}`);
    const folder = join(clinic.installation.dataDir, preparedKey(fingerprint));
    await eventually(() => readdirSync(folder));
    const before = await api.get(`${path}/frames`);
    rmSync(`${folder}/frames`);
    expect(await Promise.all([api.get(`${path}/frames`), api.get(`${path}/frames`)])).to.eql([before, before]);
  });

  it('include MPEG-4 video from a cart, with as many frames as it really has', async () => {
    const StudyInstanceUID = newUid();
    await storescu(clinic.installation, clinic.site.aETitle, [videoFile(6, { StudyInstanceUID, NumberOfFrames: 7 })]);
    const study = await studyWithFiles(api, StudyInstanceUID, 1);
    const clip = await eventually(async () => {
      const [listed] = await clipsOf(api, study.id);
      expect(listed.frameDurationsMs).to.eql(Array(6).fill(40));
      return listed;
    });
    const pictures = splitPictures(await api.get(`/api/files/${clip.studyFileId}/frames`));
    expect(pictures).to.have.length(6);
    expect(difference(await rgbOf(pictures[4]), colourBars(4)).mean).to.be.below(5);
  });

  it('keep the place of a file that cannot be shown, with the reason and the original', async () => {
    const { study, files } = await upload((tags) => [
      loopFile({ ...tags, InstanceNumber: 1 }),
      imageFile({ ...tags, ...BARS, InstanceNumber: 2 }, [frames[0]], '1.2.840.10008.1.2.4.80'),
      loopFile({ ...tags, InstanceNumber: 3, NumberOfFrames: 20_000 }),
    ]);
    const [, damaged] = await eventually(async () => {
      const clips = await clipsOf(api, study.id);
      expect(clips.map((clip) => clip.problem)).to.eql([
        null,
        'Its JPEG-LS data is damaged, or is not of the size that its header names.',
        'It has 20000 frames, and the limit at its size is 10000.',
      ]);
      return clips;
    });
    const { status, body } = await api.send('GET', `/api/files/${damaged.studyFileId}/frames`);
    expect([status, body.message]).to.eql([422, damaged.problem]);
    expect((await api.get(`/api/files/${damaged.studyFileId}?download=true`)).equals(files[1])).to.equal(true);
  });

  it('take a saved stage and view in place of the cart’s', async () => {
    const { study, path } = await upload((tags) => [
      loopFile({ ...tags, StageNumber: 1, NumberOfStages: 3, StageName: 'Rest' }),
    ]);
    const label = { stageNumber: 2, stageName: 'Peak', viewNumber: 4, viewName: 'A2C' };
    await api.put(`${path}/stress`, label);
    expect((await clipsOf(api, study.id))[0].stress).to.eql({ ...label, stageCount: 3, viewCount: null });
    expect((await api.send('PUT', `${path}/stress`, { ...label, stageNumber: 0 })).status).to.equal(400);
    const viewer = await clinic.addUser('SITE_USER', 'VIEW_ONLY');
    expect((await viewer.api.send('PUT', `${path}/stress`, label)).status).to.equal(403);
    await api.put(`${path}/stress`, { stageNumber: null, stageName: null, viewNumber: null, viewName: null });
    expect((await clipsOf(api, study.id))[0].stress).to.include({ stageNumber: null, viewName: null });
  });

  it('are exported as a video that is masked in every frame, names nobody, and is audited', async () => {
    const timing = { FrameTime: undefined, FrameTimeVector: [0, 100, 50, 150] };
    const { study, path } = await upload((tags) => [loopFile({ ...tags, ...timing })]);
    const masks = [{ x: 0, y: 0, width: 96, height: 16 }];
    const refused = [{ masks, approved: false }, { masks }, { masks: [{ ...masks[0], x: 1 }], approved: true }];
    for (const body of refused) expect((await api.send('POST', `${path}/video`, body)).status).to.equal(400);

    const { body: video, headers } = await api.send('POST', `${path}/video`, { masks, approved: true });
    expect(headers.get('Content-Type')).to.include('mp4');
    expect(['Pattern', 'PICTURES'].filter((word) => video.includes(word))).to.eql([]);
    const pixels = converted(video, 'ffmpeg', '-i IN -f rawvideo -pix_fmt rgb24 OUT'.split(' '), ['in.mp4', 'out.rgb']);
    // 100 + 50 + 150 ms and their mean for the last frame is 0.4 s, which is 24 frames at 60 a second.
    const [frameSize, rowSize] = [frames[0].length, 96 * 3];
    expect(pixels.length / frameSize).to.equal(24);
    for (let frame = 0; frame < 24; frame++) {
      const shown = pixels.subarray(frame * frameSize, (frame + 1) * frameSize);
      expect(Math.max(...shown.subarray(0, 14 * rowSize))).to.be.below(12);
      const source = frames[[6, 9, 18, 24].findIndex((end) => frame < end)];
      expect(difference(shown.subarray(18 * rowSize), source.subarray(18 * rowSize)).mean).to.be.below(6);
    }
    const { data } = await clinic.admin.get(`/api/entity/AuditEntity?studyId=${study.id}&eventType=EXPORT`);
    expect(data.map(({ userId, patientId, eventDetail }) => [userId, patientId, eventDetail])).to.eql([
      [clinic.doctor.id, study.patientId, 'Teaching video. Approved masks: 96x16 at 0,0'],
    ]);
  });

  it('are not there for a user of another site, or after sign-out', async () => {
    const { study, clips, path } = await upload((tags) => [loopFile(tags)]);
    const [other, leaver] = await Promise.all([createClinic(), clinic.addUser('SITE_USER')]);
    const stale = new ApiClient(api.url);
    for (const [name, value] of leaver.api.cookies) stale.cookies.set(name, value);
    await leaver.api.post('/api/authorization/logout');
    const calls: [string, string, object?][] = [
      ['GET', `/api/entity/StudyFileEntity/StudyDicomFileByStudy/${study.id}`],
      ['GET', `/api/entity/StudyFileEntity/${clips[0].studyFileId}`],
      ['GET', `/api/files/metadata/${clips[0].studyFileId}`],
      ...['', '?download=true', '?frame=1', '/frames', '/thumbnail'].map((ending): [string, string] => [
        'GET',
        path + ending,
      ]),
      ['PUT', `${path}/stress`, { stageNumber: 1 }],
      ['POST', `${path}/video`, { masks: [], approved: true }],
    ];
    for (const call of calls) {
      const statuses = await Promise.all(
        [api, other.doctor.api, stale].map(async (client) => (await client.send(...call)).status),
      );
      expect(statuses, call[1]).to.eql([200, 404, 401]);
    }
    const headers = await other.doctor.api.send('GET', '/api/entity/StudyFileHeaderEntity');
    expect(headers.body.data ?? []).to.eql([]);
  });
});
