import { expect } from 'chai';
import { once } from 'node:events';
import { request } from 'node:http';
import { ApiClient } from '../../support/api-client.ts';
import { unique } from '../../support/clinic.ts';
import { sql } from '../../support/database.ts';
import { eventually } from '../../support/eventually.ts';
import { graphql } from '../../support/graphql.ts';
import { openSocket } from '../../support/hub.ts';
import { SHARES } from '../../support/shares.ts';
import { addSecondFactor } from '../../support/stand-ins/authenticator.ts';
import { ENTITY, lastOf, many, postBytes, type Limits } from '../limit.ts';

const json = (text: string) => [Buffer.from(text), { 'Content-Type': 'application/json' }] as const;
const padded = (text: string, bytes: number) => json(text.padEnd(bytes));

export const limits: Limits = (clinic) => {
  const list = (body: object) => clinic().admin.send('POST', `${ENTITY}/PatientEntity/list`, body);
  const listWith = (text: string) => clinic().admin.send('POST', `${ENTITY}/PatientEntity/list`, ...json(text));
  const site = () => `${ENTITY}/SiteEntity/${clinic().site.id}`;
  const asked = async (query: string) => JSON.stringify(await graphql(clinic().admin, query));
  const newSignIn = () => ApiClient.signIn(clinic().installation.url, clinic().doctor);
  const named = { path: 'name', comparison: 'equal', value: ['Nobody'] };
  const isAnswered = /^\{"data":\{/;
  return {
    'A JSON body': {
      at: (bytes) => clinic().admin.send('POST', `${ENTITY}/PatientEntity/list`, ...padded('{}', bytes)),
      large: 2_000_000,
      past: 2_000_001,
      says: /^413 .*limit of 2 MB/,
    },
    'A JSON body without a sign-in': {
      at: (bytes) =>
        clinic().admin.send(
          'POST',
          '/api/account/reset-password-request',
          ...padded('{"username":"a@b.example"}', bytes),
        ),
      large: 20_000,
      past: 20_001,
      says: /^413 .*limit of 20 kB/,
    },
    'Nesting of JSON': {
      at: (depth) => listWith(`{"pageSize":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`),
      large: 32,
      passes: /^400 .*pageSize/,
      past: 33,
      says: /^400 .*more than 32 deep/,
    },
    'Values in JSON': {
      at: (count) =>
        clinic().admin.send('POST', `${ENTITY}/ReportTemplateEntity`, {
          siteId: clinic().site.id,
          templateName: 'Many',
          defaultFor: many(count - 3, (index) => index),
        }),
      large: 200_000,
      passes: /^400 .*defaultFor/,
      past: 200_001,
      says: /^400 .*more than 200000 values/,
    },
    'The address and headers of a call': {
      at: (bytes) => clinic().admin.send('GET', '/api/account/me', undefined, { 'X-Padding': 'x'.repeat(bytes) }),
      large: 15_000,
      past: 16_385,
      says: /^431/,
    },
    'A text field': {
      at: (length) => clinic().admin.send('PUT', site(), { streetAddress: 'x'.repeat(length) }),
      large: 255,
      past: 256,
      says: /^400 .*255/,
    },
    'A long text field': {
      at: (length) => clinic().admin.send('PUT', site(), { additionalNotes: 'x'.repeat(length) }),
      large: 1_000_000,
      past: 1_000_001,
      says: /^400 .*1,?000,?000/,
    },
    'A page of a list': { at: (pageSize) => list({ pageSize }), large: 1000, past: 1001, says: /^400 .*at most 1000/ },
    'Records named or changed in one call': {
      at: (count) => list({ ids: many(count, String) }),
      large: 5000,
      past: 5001,
      says: /^400 .*5000/,
    },
    'Conditions of a list': {
      at: (count) => list({ conditions: many(count, () => many(count, () => named)) }),
      large: 30,
      past: 31,
      says: /^400 .*more than 30/,
    },
    'Relations that a condition passes through': {
      at: (steps) =>
        clinic().admin.send('POST', `${ENTITY}/RenderedReportEntity/list`, {
          conditions: [
            [
              {
                ...named,
                path: `${['report', 'study', 'patient', 'site'].slice(0, steps).join('.')}.${steps > 3 ? 'siteName' : 'name'}`,
              },
            ],
          ],
        }),
      large: 3,
      past: 4,
      says: /^400 .*3/,
    },
    'Words in a search': {
      at: (count) => list({ searchStr: many(count, (index) => `w${index}`).join(' ') }),
      large: 8,
      past: 9,
      says: /^400 .*8 words/,
    },
    'Fields in a GraphQL query': {
      at: (count) => asked(`{${many(count, (index) => `f${index}:__typename`).join(' ')}}`),
      large: 500,
      passes: isAnswered,
      past: 501,
      says: /limit of 500 fields/,
    },
    'Depth of a GraphQL query': {
      at: (depth) => asked(`${'{a'.repeat(depth)}${'}'.repeat(depth)}`),
      large: 8,
      passes: /Cannot query field/,
      past: 9,
      says: /limit is 8/,
    },
    'Calls by one caller': {
      async at(count) {
        const api = await newSignIn();
        await Promise.all(
          many(20, () => lastOf(Math.floor(count / 20), () => api.send('GET', '/api/authorization/state'))),
        );
        return api.send('GET', '/api/authorization/state');
      },
      large: 1000,
      past: 2000,
      says: /^429 .*calls a minute/,
      slow: true,
    },
    'Uploads by one user or API token': {
      async at(bytes) {
        const [{ api }, { id }] = [await clinic().addUser('SITE_USER'), await clinic().addStudy()];
        const path = `${ENTITY}/StudyEntity/${id}/documents?fileType=HOLTER_ECG&fileName=a`;
        await postBytes(api, path, 3e6, {}, Buffer.from('%PDF-'));
        return postBytes(api, path, bytes - 3e6);
      },
      large: 99.999e9,
      passes: /^413 .*200 MB/,
      past: 100.001e9,
      says: /^429 .*100 GB/,
    },
    'Large uploads at once by one caller': {
      async at(count) {
        const api = await newSignIn();
        const headers = { ...api.headers, 'Content-Length': 19_000_000, Expect: '100-continue' };
        const calls = many(count, () =>
          request(`${api.url}/api/upload/Preview`, { method: 'POST', headers }).on('error', () => {}),
        );
        const statuses = calls.map(async (call) => (await once(call, 'response'))[0].statusCode as number);
        await Promise.all(calls.map((call) => once(call, 'continue')));
        if (count <= 32) for (const call of calls) call.end(Buffer.alloc(19_000_000));
        const told = String(count <= 32 ? Math.max(...(await Promise.all(statuses))) : await Promise.race(statuses));
        void Promise.allSettled(statuses);
        for (const call of calls) call.destroy();
        return told;
      },
      large: 10,
      past: 33,
      says: /^429/,
    },
    'Live connections of one sign-in': {
      async at(count) {
        const api = await newSignIn();
        const sockets = await Promise.all(many(count - 1, () => openSocket(api)));
        const last = await openSocket(api);
        const told = last.connected ? '200' : 'refused';
        for (const socket of [...sockets, last]) socket.close();
        return told;
      },
      large: 100,
      past: 101,
      says: /refused/,
      slow: true,
    },
    'Messages on a live connection': {
      async at(count) {
        const socket = await openSocket(await newSignIn());
        const ended = new Promise<string>((resolve) => socket.on('disconnect', resolve));
        for (let sent = 0; sent < count; sent++) socket.emit('LeaveStudy');
        if (count > 600) return ended;
        await clinic().admin.get('/api/account/me');
        return socket.connected ? `200 ${socket.close().id}` : ended;
      },
      large: 600,
      past: 601,
      says: /server disconnect/,
    },
    ...attempts(clinic),
  };
};

/** The installation trusts a proxy, so that each case can come from addresses of its own. */
const attempts: Limits = (clinic) => {
  let addresses = 0;
  const from = () => ({ 'X-Forwarded-For': `2001:db8::${(addresses += 1)}` });
  const visit = (method: string, path: string, body: object | undefined, headers: object) =>
    new ApiClient(clinic().installation.url).send(method, path, body, headers);
  const guess = (username: string, headers: object) =>
    visit('POST', '/api/authorization/login', { username, password: 'wrong' }, headers);
  const repeatedly = (call: (headers: object, key: string) => ReturnType<typeof visit>) => (count: number) => {
    const [headers, key] = [from(), unique()];
    return lastOf(count, () => call(headers, key));
  };
  const throttled = (limit: number, passes: RegExp) => ({ large: limit, passes, past: limit + 1, says: /^429/ });
  return {
    'Wrong passwords for one account from one address': {
      at: repeatedly((headers, key) => guess(key, headers)),
      ...throttled(10, /^401/),
    },
    'Wrong passwords for one account': {
      at: repeatedly((_, key) => guess(key, from())),
      ...throttled(100, /^401/),
      slow: true,
    },
    'Wrong passwords from one address': {
      at: repeatedly((headers) => guess(unique(), headers)),
      ...throttled(200, /^401/),
      slow: true,
    },
    'Wrong second-factor codes': {
      async at(count) {
        const user = await clinic().addUser('SITE_USER');
        await addSecondFactor(user);
        const api = new ApiClient(user.api.url);
        await api.send('POST', '/api/authorization/login', { username: user.email, password: user.password });
        return lastOf(count, () => api.send('POST', '/api/authorization/second-factor', { code: 'wrong' }, from()));
      },
      ...throttled(5, /^400/),
    },
    'Wrong passcodes of a link': {
      async at(count) {
        const { id: studyId } = await clinic().addStudy();
        const link = { studyId, emailAddress: 'gp@practice.example', passcode: 'blue heron' };
        const { shareKey } = await clinic().doctor.api.post(SHARES, link);
        const opening = { studyId, shareKey, acceptTerms: true, passcode: 'grey heron' };
        return lastOf(count, () => visit('POST', `${SHARES}/OpenShareLink`, opening, from()));
      },
      ...throttled(5, /^400/),
    },
    'Mails that visitors cause to one address': {
      async at(count) {
        const { installation, admin, addUser } = clinic();
        const { email: username } = await addUser('SITE_USER');
        await lastOf(count, () => visit('POST', '/api/account/reset-password-request', { username }, from()));
        await eventually(async () =>
          expect(await sql(installation, "select id from jobs where kind = 'offerPasswordReset'")).to.eql([]),
        );
        return `${(await admin.get(`${ENTITY}/MailEntity?recipient=${username}`)).totalCount} mails`;
      },
      large: 9,
      passes: /^9 mails/,
      past: 11,
      says: /^10 mails/,
    },
    'Wrong Unique Site IDs from one address': {
      at: repeatedly((headers) => visit('GET', `${ENTITY}/SiteEntity/ValidateAccessToken/none`, undefined, headers)),
      ...throttled(20, /^404/),
    },
    'Registrations and reset requests from one address': {
      at: repeatedly((headers, username) =>
        visit('POST', '/api/account/reset-password-request', { username }, headers),
      ),
      ...throttled(100, /^204/),
      slow: true,
    },
    'Share links and invitations by one user': {
      async at(count) {
        const [{ api }, { id }] = [await clinic().addUser('REPORTING_DOCTOR'), await clinic().addStudy()];
        return lastOf(count, () => api.send('POST', `${ENTITY}/ShareLinkEntity`, { studyId: id }));
      },
      ...throttled(300, /^400/),
      slow: true,
    },
  };
};
