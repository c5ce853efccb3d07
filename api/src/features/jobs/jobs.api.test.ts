import { expect } from 'chai';
import { createClinic } from '../../../../test/support/clinic.ts';
import { sql } from '../../../../test/support/database.ts';
import { eventually } from '../../../../test/support/eventually.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../../../../test/support/stand-ins/hl7-receiver.ts';
import { CONFIRM, measure, NORMAL_READINGS, postReport } from '../../../../test/support/reports.ts';

describe('retrying a job', () => {
  let close = () => {};
  afterEach(() => close());

  /** A signed study whose delivery has used up its attempts, to a receiver that has since come back. */
  async function failedDelivery() {
    const clinic = await createClinic();
    const accepted: string[] = [];
    let isUp = false;
    const receiver = await startScriptedReceiver(({ socket, controlId, field }) => {
      if (!isUp) return socket.destroy();
      accepted.push(`${controlId} ${field('OBR', 25)}`);
      return socket.write(ack('AA', controlId));
    });
    close = receiver.close;
    await sendReportsTo(clinic, receiver.port);
    const { id: studyId } = await clinic.addStudy();
    await measure(clinic.doctor.api, studyId, NORMAL_READINGS);
    await postReport(clinic.doctor.api, studyId, CONFIRM, 'Normal study.');
    const job = await eventually(async () => {
      await sql(clinic.installation, "update jobs set attempts = 199 where orderKey like ? and status = 'WAITING'", [
        `%${studyId}%`,
      ]);
      const { data } = await clinic.admin.get(`/api/entity/JobEntity?status=FAILED&searchStr=${studyId}`);
      expect(data).to.have.length(1);
      return data[0];
    });
    isUp = true;
    const delivered = () =>
      eventually(async () =>
        expect(await clinic.admin.get(`/api/entity/StudyEntity/${studyId}`)).to.include({ distributed: true }),
      );
    const retry = () => clinic.admin.send('POST', `/api/entity/JobEntity/${job.id}/retry`);
    return { clinic, studyId, job, accepted, delivered, retry, controlId: receiver.messages[0]!.controlId };
  }

  it('sends a failed delivery again under the same control id', async () => {
    const { job, accepted, delivered, retry, controlId } = await failedDelivery();
    expect(job).to.include({ kind: 'deliverReport', running: false }).and.not.to.have.property('payload');
    expect((await retry()).status).to.equal(200);
    await delivered();
    expect(accepted).to.deep.equal([`${controlId} F`]);
  });

  it('never sends an original after its correction', async () => {
    const { clinic, studyId, job, accepted, delivered, retry } = await failedDelivery();
    await postReport(clinic.doctor.api, studyId, { reportStatus: 'PROVISIONAL' }, 'A small effusion.');
    expect(
      (await postReport(clinic.doctor.api, studyId, { ...CONFIRM, amendmentReason: 'Missed finding' })).status,
    ).to.equal(200);
    await delivered();
    expect((await retry()).body.code).to.equal('SUPERSEDED');
    await clinic.admin.delete(`/api/entity/JobEntity/${job.id}`);
    expect(accepted.map((line) => line.at(-1))).to.deep.equal(['C']);
  });
});
