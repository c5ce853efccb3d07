import type { ApiError } from '@chordae/domain/errors.ts';
import type { OperationOutcome, OperationOutcomeIssue } from '@medplum/fhirtypes';

const ISSUES: Record<number, OperationOutcomeIssue['code']> = {
  400: 'invalid',
  401: 'login',
  403: 'forbidden',
  404: 'not-found',
  409: 'business-rule',
  429: 'throttled',
};

/** A refusal as a FHIR client expects it. */
export function operationOutcome({ status, message, errors }: ApiError): OperationOutcome {
  const diagnostics = [...new Set([message, ...errors.map((each) => each.message)])].join(' ');
  return {
    resourceType: 'OperationOutcome',
    issue: [{ severity: 'error', code: ISSUES[status] ?? 'exception', diagnostics }],
  };
}
