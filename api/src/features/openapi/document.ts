import { PUBLISHED_ENTITIES } from '@chordae/domain/entities/model/relations.ts';
import type { JsonSchema } from '@chordae/domain/entities/model/schema.ts';
import { inWords } from '@chordae/domain/entities/model/wording.ts';
import type { Route } from '../../platform/route.ts';
import { answerSchema } from '../entities/record-schemas.ts';

const JSON_TYPE = 'application/json';
const text = { type: 'string' };

const ERROR = {
  type: 'object',
  required: ['code', 'message', 'errors'],
  properties: {
    code: text,
    message: text,
    errors: { type: 'array', items: { type: 'object', properties: { field: text, message: text } } },
  },
};

const SECURITY: Record<Route['access'], object[]> = {
  public: [],
  evenLocked: [{ signIn: [] }],
  device: [{ device: [] }],
  userOrDevice: [{ signIn: [] }, { device: [] }],
  reader: [{ signIn: [] }, { shareLink: [] }],
  user: [{ signIn: [] }],
  superAdmin: [{ signIn: ['SuperAdmin'] }],
};

function tagOf(path: string): string {
  const [, first = '', second = '', third] = path.split('/');
  if (first !== 'api') return { 'dicom-web': 'DICOMweb', fhir: 'FHIR' }[first] ?? 'documents';
  return (second === 'entity' && third) || second;
}

interface ObjectSchema {
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

/** The server fills in a member that has a default, so the caller need not send it. */
function asSent({ required, ...schema }: ObjectSchema = {}): ObjectSchema {
  return { ...schema, required: required?.filter((name) => schema.properties?.[name]?.default === undefined) };
}

function parametersOf({ path, query }: Route): object[] {
  const inPath = [...path.matchAll(/:(\w+)/g)].map(([, name]) => ({ name, in: 'path', required: true, schema: text }));
  const { properties = {}, required = [] } = asSent(query);
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: required.includes(name),
    description: schema.description,
    schema,
  }));
  return [...inPath, ...inQuery];
}

function operationOf(route: Route): object {
  const { summary, body = route.body, bodyType, answer, answerType } = route.documented ?? {};
  const lastWord = route.path.split('/').findLast((part) => !part.startsWith(':')) ?? '';
  const content = (answer || answerType) && { [answerType ?? JSON_TYPE]: { schema: answer } };
  return {
    tags: [tagOf(route.path)],
    summary: summary ?? inWords(lastWord.replaceAll(/[-_]/g, ' ')),
    security: [...SECURITY[route.access], ...(route.orApiToken ? [{ apiToken: [] }] : [])],
    parameters: parametersOf(route),
    requestBody: (body || bodyType) && {
      required: true,
      content: { [bodyType ?? JSON_TYPE]: { schema: body && asSent(body) } },
    },
    responses: { '2XX': { description: 'Success', content }, default: { $ref: '#/components/responses/Refusal' } },
  };
}

/** OpenAPI 3.1, from the route table and the entity declarations. */
export function openApiDocument(routes: Route[], cookies: { signIn: string; shareLink: string }): object {
  const paths: Record<string, Record<string, object>> = {};
  // Paths that differ only in the names of their parameters are one path to OpenAPI.
  const spellings = new Map<string, string>();
  for (const route of routes) {
    const shape = route.path.replaceAll(/:\w+/g, ':');
    const path = spellings.get(shape) ?? route.path;
    spellings.set(shape, path);
    (paths[path.replaceAll(/:(\w+)/g, '{$1}')] ??= {})[route.method.toLowerCase()] = operationOf({ ...route, path });
  }
  const cookie = (name: string, description: string): object => ({ type: 'apiKey', in: 'cookie', name, description });
  return {
    openapi: '3.1.0',
    info: {
      title: 'Chordae',
      version: '1',
      description:
        'Sign in at `POST /api/authorization/login`. With every call but GET, send the `XSRF-TOKEN` cookie back as the header `X-XSRF-TOKEN`. A record outside your sites looks missing.',
    },
    paths,
    components: {
      schemas: {
        Error: ERROR,
        ...Object.fromEntries(PUBLISHED_ENTITIES.map((entity) => [entity.name, answerSchema(entity)])),
      },
      responses: {
        Refusal: {
          description: 'A refusal',
          content: { [JSON_TYPE]: { schema: { $ref: '#/components/schemas/Error' } } },
        },
      },
      securitySchemes: {
        signIn: cookie(cookies.signIn, 'Set by signing in'),
        device: { type: 'http', scheme: 'bearer' },
        apiToken: { type: 'http', scheme: 'bearer', description: 'Made on the site’s page' },
        shareLink: cookie(cookies.shareLink, 'Set by opening a share link'),
      },
    },
  };
}
