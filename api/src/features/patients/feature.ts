import type { Feature } from '../../platform/feature.ts';
import { assignmentRoutes, matchAssignedDoctor } from './assignment.ts';
import { deletedRoutes } from './deleted-routes.ts';
import { identityRoutes } from './identity.ts';
import { keepNameWhole } from './names.ts';
import { flagChangedStudy, flagCorrectedPatient } from './outdated-reports.ts';
import { eraseContent } from './purge.ts';
import { registerRoutes } from './register.ts';
import { renumberStudy, updateStudyInstanceRoute } from './update-study.ts';

export const patients: Feature = {
  hooks: [matchAssignedDoctor, keepNameWhole, flagCorrectedPatient, flagChangedStudy],
  jobs: [eraseContent, renumberStudy],
  routes: [...assignmentRoutes, ...registerRoutes, ...identityRoutes, ...deletedRoutes, updateStudyInstanceRoute],
};
