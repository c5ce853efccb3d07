import { InboxMessage } from '@chordae/domain/entities/demo.ts';
import { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import type { DemoSignIn } from '@chordae/domain/setup.ts';
import type { AddressInfo } from 'node:net';
import type { Feature, Platform } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { addDemoCase, painter, reportDemoCase } from './case-jobs.ts';
import { addDoubtfulArrivals } from './doubtful-arrivals.ts';
import { addDemoHolter } from './holter-job.ts';
import { addDemoDay } from './history.ts';
import { startInbox } from './inbox.ts';
import { fillDemoPacs, startDemoPacs } from './pacs.ts';
import { addDemoRecorders } from './recorder-cases.ts';
import { readDemoClinic } from './stored-clinic.ts';

/** Where the installation holds the demo clinic: starts its inbox, and prints and answers its sign-ins. */
export async function openDemoClinic(platform: Platform): Promise<DemoSignIn[]> {
  const clinic = await readDemoClinic(platform.system);
  if (!clinic) return [];
  const inbox = await startInbox(platform);
  await platform.system.update(HL7Provider, clinic.providerId, { port: (inbox.address() as AddressInfo).port });
  await startDemoPacs(platform);
  console.log('Sign-ins for the demo clinic:');
  for (const { role, sites, email, password } of clinic.signIns) {
    console.log(`  ${role.padEnd(18)} ${email.padEnd(24)} ${password}  ${sites}`);
  }
  console.log('On a first start its studies arrive over the next few minutes.');
  return clinic.signIns;
}

export const demo: Feature = {
  async start(platform) {
    await openDemoClinic(platform);
    return () => painter.stop();
  },
  jobs: [addDemoDay, addDemoRecorders, addDemoHolter, addDemoCase, reportDemoCase, addDoubtfulArrivals, fillDemoPacs],
  routes: [
    route({
      method: 'GET',
      path: '/api/entity/InboxMessageEntity/:id/pdf',
      access: 'user',
      async handle({ store, params, ctx }) {
        await store.get(InboxMessage, params.id);
        const { pdfBase64, controlId } = await store.elevated().get(InboxMessage, params.id);
        ctx.attachment(`${controlId}.pdf`, { type: 'inline' });
        return Buffer.from(pdfBase64, 'base64');
      },
    }),
  ],
};
