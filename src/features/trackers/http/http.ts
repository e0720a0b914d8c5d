import { setTimeout as delay } from 'node:timers/promises';
import { getDomain } from 'tldts';
import type { Env } from '../../../app/context.ts';
import { BadInput, Refusal } from '../../../base/errors/refusal.ts';
import { DAY } from '../../../base/range.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import { clipColumns, safeText } from '../../../base/text/text.ts';
import { digestAnswer } from './digest.ts';

// Every request that carries a credential is made here.

const REQUEST_MS = 15_000;
const MOST_REDIRECTS = 5;
/** If a server answers 429 with no Retry-After, pause twice briefly, and then wait ten minutes. */
const PAUSES_MS = [1100, 2200];
const USUAL_WAIT_SECONDS = 600;
const MOST_WAIT_SECONDS = 7 * DAY;

const isLoopback = ({ hostname }: URL) => /^(localhost|127\.\d+\.\d+\.\d+|\[::1\])$/.test(hostname);

/** Returns the address with a trailing slash. Throws if it is not safe to send a credential there. */
export function checkedUrl(text: string, allowsHttp: boolean): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !['http:', 'https:'].includes(url.protocol) || url.username || url.password || url.search)
    throw new BadInput(
      'bad-url',
      '--url is not a plain http or https address.',
      'Write it like https://example.com/path/, with no login in it.',
    );
  if (url.protocol === 'http:' && !isLoopback(url) && !allowsHttp)
    throw new BadInput(
      'bad-url',
      'Over http the password or token would travel unencrypted.',
      'Use https, or add --allow-http.',
    );
  return url.origin + url.pathname.replace(/\/?$/, '/');
}

/** The server has asked for no more requests until `at`. */
export class TryLater extends Refusal {
  constructor(
    host: string,
    readonly at: number,
    readonly status: number,
  ) {
    super(
      'try-later',
      `${host} takes no more requests for now (${status}).`,
      `Try again in ${Math.ceil((at - Date.now() / 1000) / 60)} min.`,
    );
  }
}

/** The server has refused one request. Others may still succeed. */
export class Rejected extends Refusal {
  constructor(
    code: Refusal['code'],
    host: string,
    readonly status: number,
    readonly reason: string,
  ) {
    super(
      code,
      `${host} answered ${status}${reason && `: ${reason}`}.`,
      'Check the address, and what the account may do there.',
    );
  }
}

export interface Credential {
  /** A password or a token. */
  readonly secret: string;
  /** Sent as Basic, or as Digest if the server takes nothing else. */
  readonly login?: { readonly user: string; readonly password: string };
  readonly headers?: Readonly<Record<string, string>>;
}

export interface Server {
  /** It has passed `checkedUrl`. Any other origin must use https. */
  readonly url: string;
  readonly credential: Credential;
  /** The error code for its failures, and the remedy for a refused login. */
  readonly code: Refusal['code'];
  readonly loginRemedy: string;
  readonly env: Env;
}

function waitOf({ status, headers }: Response): number | undefined {
  const given =
    status === 402
      ? headers.get('x-toggl-quota-resets-in')
      : [429, 503].includes(status)
        ? headers.get('retry-after')
        : null;
  const seconds = /^\d+(\.\d+)?$/.test(given ?? '') ? Number(given) : (Date.parse(given ?? '') - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.min(MOST_WAIT_SECONDS, Math.max(1, seconds));
}

const wordsIn = (json: unknown): string[] =>
  typeof json === 'string' ? [json] : typeof json === 'object' && json ? Object.values(json).flatMap(wordsIn) : [];

/** A server may point to another host in its own domain, as iCloud does. */
const domainOf = ({ hostname }: URL) => getDomain(hostname, { allowPrivateDomains: true }) ?? hostname;
const isSameDomain = (url: URL, base: URL): boolean => domainOf(url) === domainOf(base);

const UNTRUSTED =
  "If its certificate is from a private authority, name that one's file in NODE_EXTRA_CA_CERTS, and add it again.";

let proxied: Promise<typeof fetch> | undefined;

/** Node's own fetch ignores the proxy variables. */
function fetchFor(url: URL, env: Env): typeof fetch | Promise<typeof fetch> {
  const [httpProxy, httpsProxy, noProxy] = ['http_proxy', 'https_proxy', 'no_proxy'].map(
    (name) => env[name] ?? env[name.toUpperCase()] ?? '',
  );
  if (!(httpProxy || httpsProxy) || (isLoopback(url) && url.protocol === 'http:')) return fetch;
  proxied ??= import('undici').then(({ EnvHttpProxyAgent }) => {
    const dispatcher = new EnvHttpProxyAgent({ httpProxy, httpsProxy, noProxy });
    return (address, init) => fetch(address, { ...init, dispatcher } as RequestInit);
  });
  return proxied;
}

export class Http {
  private readonly base: URL;
  private challenge?: string;
  private answers = 0;

  constructor(private readonly server: Server) {
    this.base = new URL(server.url);
  }

  private get basic(): string | undefined {
    const { login } = this.server.credential;
    return login && Buffer.from(`${login.user}:${login.password}`).toString('base64');
  }

  /** Shortens a server's or a library's message to one line, and hides the credential if the message repeats it. */
  private quoted(text: string): string {
    const { secret } = this.server.credential;
    const forms = [this.basic ?? secret, secret, encodeURIComponent(secret)];
    const hidden = forms.reduce((rest, form) => rest.replaceAll(form, '[hidden]'), text);
    return clipColumns(safeText(hidden.slice(0, 5000)).replace(/\s+/g, ' ').trim(), 160).replace(/\.$/, '');
  }

  failure(cause: string, remedy = 'Check the address and that the server is up.'): Refusal {
    return new Refusal(this.server.code, `${this.base.host} ${this.quoted(cause)}.`, remedy);
  }

  loginFailure(status: number, reason = ''): Refusal {
    return this.failure(`refused the login (${status}${reason && `: ${reason}`})`, this.server.loginRemedy);
  }

  /** The error for a response that is not a success. */
  refusalOf(status: number, body: string): Refusal {
    const json: unknown = bestEffort(() => JSON.parse(body));
    const withoutMarkup = () =>
      body.slice(0, 100_000).replace(/<(head|style|script)\b.*?<\/\1>|<(?:\w+:)?([\w-]+)\s*\/>|<[^<>]*>/gis, ' $2 ');
    const reason = this.quoted(json === undefined ? withoutMarkup() : wordsIn(json).join('; '));
    if (status === 401) return this.loginFailure(status);
    if (status >= 400 && status < 500 && ![407, 408].includes(status))
      return new Rejected(this.server.code, this.base.host, status, reason);
    return this.failure(`answered ${status}${reason && `: ${reason}`}`);
  }

  private authorization(url: URL, method: string): Record<string, string> {
    const { login, headers } = this.server.credential;
    if (!login) return { ...headers };
    const digest =
      this.challenge && digestAnswer(this.challenge, login, method, url.pathname + url.search, ++this.answers);
    return { authorization: digest || `Basic ${this.basic}` };
  }

  private async once(url: URL, init: RequestInit): Promise<Response> {
    if (url.origin !== this.base.origin && url.protocol !== 'https:')
      throw this.failure(`points to ${url.origin}, where the login would travel unencrypted`, 'Use an https address.');
    if (!isSameDomain(url, this.base))
      throw this.failure(
        `points to ${url.origin}, and the login does not follow it there`,
        'If that is the right server, give its address as --url.',
      );
    try {
      const headers = new Headers(init.headers);
      for (const [name, value] of Object.entries(this.authorization(url, init.method ?? 'GET')))
        headers.set(name, value);
      const response = await (await fetchFor(url, this.server.env))(url, {
        ...init,
        headers,
        redirect: 'manual',
        signal: AbortSignal.timeout(REQUEST_MS),
      });
      // Read the body here, so that a reply that is cut off fails like one that never came.
      await response.clone().arrayBuffer();
      return response;
    } catch (error) {
      const { message, cause } = error as Error & { cause?: { code?: string } };
      const isUntrusted = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/.test(cause?.code ?? '');
      throw this.failure(`failed: ${cause?.code ?? message}`, isUntrusted ? UNTRUSTED : undefined);
    }
  }

  private async authorized(url: URL, init: RequestInit): Promise<Response> {
    const response = await this.once(url, init);
    const offered = response.status === 401 ? (response.headers.get('www-authenticate') ?? '') : '';
    if (!this.server.credential.login || /\bbasic\b/i.test(offered)) return response;
    if (/\b(bearer|oauth)\b/i.test(offered) && this.server.code === 'caldav' && !/\bdigest\b/i.test(offered))
      throw this.failure(
        'takes only OAuth, which is not supported',
        'Use a calendar that takes a password, such as Nextcloud or Fastmail.',
      );
    if (!/\bdigest\b/i.test(offered)) return response;
    this.challenge = offered;
    return this.once(url, init);
  }

  private redirected(from: URL, response: Response, method: string): URL {
    const location = response.headers.get('location') ?? '';
    let to = URL.canParse(location, from.href) ? new URL(location, from) : from;
    // A server behind a proxy often redirects to http when it means https.
    if (from.protocol === 'https:' && to.protocol === 'http:' && to.hostname === from.hostname)
      to = new URL(from.origin + to.pathname + to.search);
    if (to.origin !== from.origin)
      throw this.failure(
        `redirects to ${to.origin}, and the login does not follow it there`,
        'If that is the right server, give its address as --url.',
      );
    if (![307, 308].includes(response.status) && !['GET', 'PROPFIND'].includes(method))
      throw this.failure(
        `redirected a change to ${to.pathname}, as a sign-in page does`,
        'Use an address that takes the login itself.',
      );
    return to;
  }

  /** The global `fetch`, with the credential added. With `redirect: 'manual'` it checks a redirect and returns it. */
  readonly fetch = async (address: string | URL | Request, init: RequestInit = {}): Promise<Response> => {
    let url = new URL(String(address), this.base);
    const pauses = [...PAUSES_MS];
    for (let redirects = 0; redirects <= MOST_REDIRECTS; ) {
      const response = await this.authorized(url, init);
      const { status, headers } = response;
      // Jira treats an expired token as an anonymous user, and says so only in this header.
      if (/FAILED|DENIED/.test(headers.get('x-seraph-loginreason') ?? '')) throw this.loginFailure(status);
      const wait = waitOf(response) ?? (status === 429 && pauses.length === 0 ? USUAL_WAIT_SECONDS : undefined);
      if (wait !== undefined) throw new TryLater(this.base.host, Math.ceil(Date.now() / 1000 + wait), status);
      if (status === 429) await delay(pauses.shift());
      else if (status >= 300 && status < 400) {
        [url, redirects] = [this.redirected(url, response, init.method ?? 'GET'), redirects + 1];
        if (init.redirect === 'manual') return Response.redirect(url, 307);
      } else if (
        status === 200 &&
        /html/i.test(headers.get('content-type') ?? '') &&
        /</.test(await response.clone().text())
      )
        throw this.failure(
          'answered with a web page, as a sign-in page does',
          'Use an address that takes the login itself.',
        );
      else return response;
    }
    throw this.failure('redirects without end');
  };
}
