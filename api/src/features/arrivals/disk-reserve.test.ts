import { expect } from 'chai';
import { createClinic } from '../../../../test/support/clinic.ts';
import { signStudy } from '../../../../test/support/deliveries.ts';
import { newIdentity, stills } from '../../../../test/support/files.ts';
import { startInstallation } from '../../../../test/support/installation.ts';
import { storescu, stow } from '../../../../test/support/send-dicom.ts';

describe('a disk that is down to its reserve', () => {
  it('refuses images to their senders, and lets reports be signed', async () => {
    const installation = await startInstallation({ env: { DISK_RESERVE_MB: '999999999' } });
    try {
      const clinic = await createClinic({}, installation);
      const files = stills(1, newIdentity());
      expect(await storescu(installation, clinic.site.aETitle, files).catch(() => 'refused')).to.equal('refused');
      const { status, body } = await stow(clinic.admin, clinic.site.id, files);
      expect([status, body.code]).to.eql([507, 'DISK_FULL']);
      const pdf = await clinic.doctor.api.get(`/api/entity/StudyEntity/${await signStudy(clinic)}/report.pdf`);
      expect(pdf.toString('latin1', 0, 5)).to.equal('%PDF-');
    } finally {
      await installation.stop();
    }
  });
});
