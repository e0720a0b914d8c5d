import { createAccount, deleteObject, fetchCalendars, propfind, updateObject } from 'tsdav';
import { Refusal } from '../../core/refusal.ts';

export interface Login {
  readonly url: string;
  readonly user: string;
  readonly password: string;
}

const REQUEST_MS = 15_000;

const request = ({ user, password }: Login) => ({
  headers: { authorization: `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}` },
  fetchOptions: { signal: AbortSignal.timeout(REQUEST_MS) },
});

function refusal(login: Login, cause: string | number): Refusal {
  const { host } = new URL(login.url);
  if (cause === 401 || cause === 403)
    return new Refusal(
      'caldav',
      `${host} refused the login (${cause}).`,
      'Check the user name, and use an app password.',
    );
  return new Refusal(
    'caldav',
    typeof cause === 'number' ? `${host} answered ${cause}.` : `${host} failed: ${cause}.`,
    'Check the address and that the server is up.',
  );
}

async function reaching<T>(login: Login, action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    const { message, cause } = error as Error & { cause?: { code?: string } };
    if (error instanceof Refusal) throw error;
    // The library's discovery tells of a refused login only in words.
    throw refusal(login, message.startsWith('Invalid credentials') ? 401 : (cause?.code ?? message));
  }
}

/** One calendar on a server. Events are addressed by the names of their files. */
export class Calendar {
  constructor(private readonly login: Login) {}

  private check({ ok, status }: { ok: boolean; status: number }): void {
    if (!ok) throw refusal(this.login, status);
  }

  private async list(depth: '0' | '1') {
    const responses = await reaching(this.login, () =>
      propfind({ url: this.login.url, props: { 'd:resourcetype': {} }, depth, ...request(this.login) }),
    );
    this.check(responses[0] ?? { ok: false, status: 404 });
    return responses;
  }

  async exists(): Promise<boolean> {
    const [self] = await this.list('0').catch((error) =>
      /answered (404|405)/.test(error.message) ? [] : Promise.reject(error),
    );
    return self?.props?.resourcetype?.calendar !== undefined;
  }

  async names(): Promise<string[]> {
    return (await this.list('1')).map(({ href = '' }) => href.slice(href.lastIndexOf('/') + 1));
  }

  async put(name: string, data: string): Promise<void> {
    const { headers, fetchOptions } = request(this.login);
    const typed = { ...headers, 'content-type': 'text/calendar; charset=utf-8' };
    const response = await reaching(this.login, () =>
      updateObject({ url: this.login.url + name, data, headers: typed, fetchOptions }),
    );
    await response.body?.cancel();
    this.check(response);
  }

  async remove(name: string): Promise<void> {
    const response = await reaching(this.login, () =>
      deleteObject({ url: this.login.url + name, ...request(this.login) }),
    );
    await response.body?.cancel();
    if (response.status !== 404) this.check(response);
  }
}

/** The calendars of an account that take events, found from its server's address. */
export const calendarsOf = (login: Login): Promise<{ name: string; url: string }[]> =>
  reaching(login, async () => {
    const account = await createAccount({
      account: { serverUrl: login.url, accountType: 'caldav' },
      ...request(login),
    });
    const calendars = await fetchCalendars({ account, ...request(login) });
    return calendars
      .filter(({ components }) => components?.includes('VEVENT') ?? true)
      .map(({ displayName, url }) => ({ name: typeof displayName === 'string' ? displayName : url, url }));
  });
