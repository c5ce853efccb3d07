import { parseSetCookie } from 'cookie';

export interface Answer<Body = any> {
  status: number;
  headers: Headers;
  /** Parsed where the answer is JSON, otherwise its bytes. */
  body: Body;
}

/** Calls the API as an integrator would: one cookie jar and the anti-forgery header. */
export class ApiClient {
  readonly url: string;
  readonly cookies = new Map<string, string>();

  constructor(url: string) {
    this.url = url;
  }

  static async signIn(url: string, { email, password }: { email: string; password: string }) {
    const client = new ApiClient(url);
    await client.post('/api/authorization/login', { username: email, password });
    return client;
  }

  get headers() {
    const cookie = [...this.cookies].map(([name, value]) => `${name}=${value}`).join('; ');
    return { cookie, 'X-XSRF-TOKEN': this.cookies.get('XSRF-TOKEN') ?? '' };
  }

  /** Answers whatever the status. Bytes and forms are sent as they are, anything else as JSON. */
  async send<Body = any>(method: string, path: string, body?: unknown, headers = {}): Promise<Answer<Body>> {
    const isJson = body !== undefined && !(body instanceof Uint8Array || body instanceof FormData);
    const response = await fetch(this.url + path, {
      method,
      headers: { ...this.headers, ...(isJson && { 'Content-Type': 'application/json' }), ...headers },
      body: isJson ? JSON.stringify(body) : (body as BodyInit | undefined),
    });
    for (const { name, value } of response.headers.getSetCookie().map((line) => parseSetCookie(line))) {
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    const bytes = Buffer.from(await response.arrayBuffer());
    const answersJson = /^application\/([a-z]+\+)?json/.test(response.headers.get('content-type') ?? '');
    return {
      status: response.status,
      headers: response.headers,
      body: answersJson ? JSON.parse(bytes.toString()) : bytes,
    };
  }

  /** These four answer the body, and throw on a refusal. */
  get = <Body = any>(path: string) => this.#succeed<Body>('GET', path);
  post = <Body = any>(path: string, body: unknown = {}) => this.#succeed<Body>('POST', path, body);
  put = <Body = any>(path: string, body: unknown) => this.#succeed<Body>('PUT', path, body);
  delete = (path: string) => this.#succeed('DELETE', path);

  async #succeed<Body>(method: string, path: string, body?: unknown) {
    const answer = await this.send<Body>(method, path, body);
    if (answer.status >= 400) throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }
}

/** A program that has an API token, or a device with its own. */
export class BearerClient extends ApiClient {
  readonly token: string;

  constructor(url: string, token: string) {
    super(url);
    this.token = token;
  }

  override get headers() {
    return { ...super.headers, Authorization: `Bearer ${this.token}` };
  }
}
