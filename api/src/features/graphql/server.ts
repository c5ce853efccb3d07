import { ApiError } from '@chordae/domain/errors.ts';
import { GraphQLError, type ExecutionResult } from 'graphql';
import { createYoga, type Plugin } from 'graphql-yoga';
import { Readable } from 'node:stream';
import { refusalOf } from '../../platform/http/error-answers.ts';
import { JSON_LIMITS, refuseUnwieldyJson } from '../../platform/http/read-json.ts';
import type { Call } from '../../platform/route.ts';
import { parseWithinLimits } from './limits.ts';
import { Reader } from './reader.ts';
import { buildSchema } from './schema.ts';
import type { Context } from './types.ts';

const FORM_LIMIT = 100_000_000;

/** Our own refusals keep their code and fields, and each is told once however many records met it. */
function explained({ errors, ...result }: ExecutionResult, { caller }: Context): ExecutionResult {
  const distinct = new Map(errors?.map((error) => [error.originalError ?? error, error]));
  const worded = [...distinct].slice(0, 20).map(([cause, error]) => {
    if (cause instanceof GraphQLError) return error;
    const { message, status, code, errors: fields } = refusalOf(cause, caller.platform.log, caller.ctx);
    return new GraphQLError(message, {
      nodes: error.nodes,
      path: error.path,
      extensions: { code, status, errors: fields },
    });
  });
  // What was read before the limit was met would look like a whole answer with empty relations.
  const data = worded.some(({ extensions }) => extensions.code === 'TOO_COSTLY') ? null : result.data;
  return worded.length > 0 ? { data, errors: worded } : result;
}

const rules: Plugin<Context> = {
  onParams({ params, setResult }) {
    try {
      refuseUnwieldyJson(params.variables);
    } catch (error) {
      const { message, code } = error as ApiError;
      setResult({ errors: [new GraphQLError(message, { extensions: { code } })] });
    }
  },
  onParse: ({ setParseFn }) => setParseFn(parseWithinLimits),
  onExecute: ({ args }) => ({
    onExecuteDone: ({ result, setResult }) => setResult(explained(result as ExecutionResult, args.contextValue)),
  }),
};

const yoga = createYoga<Context>({
  schema: buildSchema(),
  graphqlEndpoint: '/api/graphql',
  plugins: [rules],
  cors: false,
  graphiql: false,
  landingPage: false,
  logging: false,
  maxRequestBodySize: FORM_LIMIT,
});

export async function answerGraphql({ store, ctx, platform }: Call): Promise<string> {
  const limit = ctx.is('multipart') ? FORM_LIMIT : JSON_LIMITS.bytes;
  if (!(ctx.request.length <= limit)) {
    throw new ApiError(
      413,
      'TOO_LARGE',
      `State the request's length, which is limited to ${Math.floor(limit / 1e6)} MB.`,
    );
  }
  const headers = { 'Content-Type': ctx.get('Content-Type'), Accept: 'application/json' };
  const request = { method: 'POST', headers, body: Readable.toWeb(ctx.req) as ReadableStream, duplex: 'half' };
  const context: Context = { caller: { store, ctx, platform }, reader: new Reader(store) };
  const response = await yoga.fetch('http://chordae/api/graphql', request, context);
  [ctx.status, ctx.type] = [response.status, 'json'];
  return response.text();
}
