import { expect } from 'chai';
import { freePort } from '../../../../../scripts/installation/ports.ts';
import { bareConfig } from '../../../../../test/support/config.ts';
import { ack, startScriptedReceiver, type Received } from '../../../../../test/support/stand-ins/hl7-receiver.ts';
import { mllpTransport } from './mllp.ts';

const MESSAGE = 'MSH|^~\\&|Chordae||||||ORU^R01|ID1|P|2.4\rOBX|1|ED|||';

function send(port: number, { data = 'x', silenceLimitMs = 60_000, onLateAnswer = (_late: unknown) => {} } = {}) {
  const message = { text: MESSAGE + data, controlId: 'ID1', fileName: '' };
  return mllpTransport(bareConfig(), { host: '127.0.0.1', port, silenceLimitMs }, onLateAnswer).send(
    message,
    new AbortController().signal,
  );
}

async function exchange(answer: (message: Received) => unknown, options = {}) {
  const receiver = await startScriptedReceiver(answer);
  const outcome = await send(receiver.port, options);
  receiver.close();
  return { ...outcome, messages: receiver.messages };
}

describe('sending by MLLP', () => {
  it('takes an AA that comes a byte at a time', async () => {
    const { result } = await exchange(async ({ socket }) => {
      for (const byte of ack('AA', 'ID1'))
        await new Promise((done) => socket.setNoDelay().write(byte, () => setImmediate(done)));
    });
    expect(result).to.equal('accepted');
  });

  it('passes on the AA that follows a commit acknowledgement', async () => {
    const late = Promise.withResolvers();
    await exchange(({ socket }) => socket.write(ack('CA', 'ID1') + ack('AA', 'ID1')), { onLateAnswer: late.resolve });
    expect(await late.promise).to.deep.equal({ controlId: 'ID1', answer: { result: 'accepted' } });
  });

  it('counts a commit acknowledgement alone as received, not accepted', async () => {
    expect((await exchange(({ socket }) => socket.end(ack('CA', 'ID1')))).result).to.equal('received');
  });

  it('does not take the AA of another message', async () => {
    expect((await exchange(({ socket }) => socket.end(ack('AA', 'ID2')))).result).to.equal('unanswered');
  });

  for (const code of ['AE', 'AR', 'CE', 'CR']) {
    it(`reports ${code} with the receiver's reason`, async () => {
      const outcome = await exchange(({ socket }) => socket.write(ack(code, 'ID1', 'Unknown provider')));
      expect(outcome).to.include({ result: 'rejected', reason: `The receiver answered ${code}: Unknown provider` });
    });
  }

  it('gives up on silence, on an answer that is not HL7, and on a closed port', async () => {
    expect((await exchange(() => {}, { silenceLimitMs: 50 })).result).to.equal('unanswered');
    expect((await exchange(({ socket }) => socket.end('\vHTTP/1.1 400\x1c\r'))).result).to.equal('unanswered');
    expect(await send(await freePort())).to.deep.equal({
      result: 'unreachable',
      reason: 'The receiver refused the connection.',
    });
  });

  it('delivers a 10 MB PDF whole', async () => {
    const data = Buffer.alloc(10_000_000, 7).toString('base64');
    const { result, messages } = await exchange(({ socket }) => socket.write(ack('AA', 'ID1')), { data });
    expect([result, messages[0]?.field('OBX', 5) === data]).to.deep.equal(['accepted', true]);
  });
});
