import { createAccount, propfind } from 'tsdav';
import type { Env } from '../../../app/context.ts';
import { Refusal } from '../../../base/errors/refusal.ts';
import { Http, Rejected } from '../http/http.ts';

export interface Login {
  readonly url: string;
  readonly user: string;
  readonly password: string;
  readonly env: Env;
}

const httpFor = ({ url, user, password, env }: Login) =>
  new Http({
    url,
    credential: { secret: password, login: { user, password } },
    code: 'caldav',
    loginRemedy: 'Check the user name, and use an app password. To replace it, add the plugin again.',
    env,
  });

async function properties(http: Http, url: string, depth: '0' | '1', ...names: string[]) {
  const props = Object.fromEntries(names.map((name) => [name, {}]));
  const responses = await propfind({ url, props, depth, fetch: http.fetch });
  const [first] = responses;
  if (first && !first.props && !first.ok) throw http.refusalOf(first.status, String(first.raw));
  if (!first?.props) throw http.failure('does not answer as a calendar server does');
  return responses;
}

/** One calendar on a server. Events are addressed by their file names. */
export class Calendar {
  private readonly http: Http;

  constructor(private readonly login: Login) {
    this.http = httpFor(login);
  }

  async exists(): Promise<boolean> {
    const [self] = await properties(this.http, this.login.url, '0', 'd:resourcetype').catch((error) =>
      error instanceof Rejected && [404, 405].includes(error.status) ? [] : Promise.reject(error),
    );
    return self?.props?.resourcetype?.calendar !== undefined;
  }

  async names(): Promise<string[]> {
    const responses = await properties(this.http, this.login.url, '1', 'd:resourcetype');
    return responses.map(({ href = '' }) => href.slice(href.lastIndexOf('/') + 1));
  }

  private async request(name: string, init: RequestInit, harmless: readonly number[] = []): Promise<string> {
    const response = await this.http.fetch(this.login.url + name, init);
    const body = await response.text();
    if (!response.ok && !harmless.includes(response.status)) throw this.http.refusalOf(response.status, body);
    return body;
  }

  get(name: string): Promise<string> {
    return this.request(name, {}, [403, 404]);
  }

  async put(name: string, body: string): Promise<void> {
    await this.request(name, { method: 'PUT', body, headers: { 'content-type': 'text/calendar; charset=utf-8' } });
  }

  async remove(name: string): Promise<void> {
    await this.request(name, { method: 'DELETE' }, [404, 410]);
  }
}

/** The address of an account's calendars. The library tries several and hides why they failed, so we note the cause. */
async function homeOf(http: Http, serverUrl: string): Promise<string> {
  let cause: Refusal | undefined;
  const fetch: Http['fetch'] = async (address, init) => {
    const response = await http.fetch(address, init).catch((error) => {
      cause ??= error;
      throw error;
    });
    if (response.status === 401) cause = http.loginFailure(response.status);
    return response;
  };
  try {
    return (await createAccount({ account: { serverUrl, accountType: 'caldav' }, fetch })).homeUrl ?? serverUrl;
  } catch (error) {
    throw error instanceof Refusal ? error : (cause ?? http.failure(`failed: ${(error as Error).message}`));
  }
}

/** The library reads a name such as 2026 as a number. */
function nameIn(value: unknown): string | undefined {
  if (typeof value !== 'object') return value === undefined ? undefined : String(value);
  return value && '_cdata' in value ? String(value._cdata) : undefined;
}

/** Finds an account's calendars that take events. A calendar that lists no components takes all kinds. */
export async function calendarsOf(login: Login): Promise<{ name: string; url: string }[]> {
  const http = httpFor(login);
  const home = await homeOf(http, login.url);
  const found = await properties(
    http,
    home,
    '1',
    'd:resourcetype',
    'd:displayname',
    'c:supported-calendar-component-set',
  );
  return found.flatMap(({ href = '', props = {} }) => {
    const components = [props.supportedCalendarComponentSet?.comp ?? []].flat();
    const takesEvents = components.length === 0 || components.some((each) => each._attributes?.name === 'VEVENT');
    const url = new URL(href, home).href;
    const name = nameIn(props.displayname) ?? url.split('/').findLast(Boolean) ?? url;
    return props.resourcetype?.calendar !== undefined && takesEvents ? { name, url } : [];
  });
}
