import { overLimit } from './sizes.ts';

export interface FieldError {
  field: string;
  message: string;
}

/** The one shape in which the API refuses anything. */
export class ApiError extends Error {
  readonly status: number;
  readonly code: string;
  readonly errors: FieldError[];
  /** Further members of the answer, such as the newer version in a conflict. */
  readonly details: Record<string, unknown>;

  constructor(
    status: number,
    code: string,
    message: string,
    errors: FieldError[] = [],
    details: Record<string, unknown> = {},
  ) {
    super(message);
    this.status = status;
    this.code = code;
    this.errors = errors;
    this.details = details;
  }

  toJSON(): Record<string, unknown> {
    return { ...this.details, code: this.code, message: this.message, errors: this.errors };
  }
}

export function invalid(errors: FieldError[]): ApiError {
  return new ApiError(400, 'INVALID', 'Some of the fields are missing or invalid, please check your form.', errors);
}

export function invalidField(field: string, message: string): ApiError {
  return new ApiError(400, 'INVALID', message, [{ field, message }]);
}

export function notSignedIn(): ApiError {
  return new ApiError(401, 'NOT_SIGNED_IN', 'Sign in to continue.');
}

export function forbidden(message = 'You are not allowed to do this.'): ApiError {
  return new ApiError(403, 'FORBIDDEN', message);
}

export function notFound(what: string): ApiError {
  return new ApiError(404, 'NOT_FOUND', `${what} was not found.`);
}

export function conflict(code: string, message: string, details?: Record<string, unknown>): ApiError {
  return new ApiError(409, code, message, [], details);
}

export function tooLarge(limit: number, what?: string): ApiError {
  return new ApiError(413, 'TOO_LARGE', overLimit(limit, what));
}

/** The request itself is at fault, so sending it again would change nothing. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && error.status >= 400 && error.status < 500;
}

/** What a user may be told of a failure on the server. */
export function publicMessage(error: unknown): string {
  return error instanceof ApiError ? error.message : 'The server met an error. Its log has the cause.';
}
