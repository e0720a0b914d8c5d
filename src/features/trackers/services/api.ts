import * as v from 'valibot';
import { Refusal } from '../../../base/errors/refusal.ts';
import { bestEffort } from '../../../base/system/errors.ts';
import type { Http } from '../http/http.ts';

// Requests to a JSON API.

export const ID = v.pipe(v.union([v.string(), v.number()]), v.transform(String));

export const NAMED = v.object({ id: ID, name: v.string() });

export const ANYTHING = v.unknown();

/** Requests and answers in JSON. */
export class Api {
  constructor(private readonly http: Http) {}

  async withHeaders<S extends v.GenericSchema>(method: string, path: string, schema: S, body?: object) {
    const headers = { accept: 'application/json', ...(body && { 'content-type': 'application/json' }) };
    const response = await this.http.fetch(path, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw this.http.refusalOf(response.status, text);
    const result = v.safeParse(
      schema,
      bestEffort(() => JSON.parse(text)),
    );
    if (!result.success)
      throw this.http.failure(`gave an answer to ${method} ${path.split('?')[0]} that is not what was expected`);
    return { json: result.output, headers: response.headers };
  }

  async call<S extends v.GenericSchema>(
    method: string,
    path: string,
    schema: S,
    body?: object,
  ): Promise<v.InferOutput<S>> {
    return (await this.withHeaders(method, path, schema, body)).json;
  }
}

export const query = (fields: Readonly<Record<string, string | number>>): string =>
  `?${new URLSearchParams(Object.entries(fields).map(([name, value]): [string, string] => [name, String(value)]))}`;

const MOST_PAGES = 1000;

/**
 * `page` is given the number of items so far and the page's index. It returns the page, and whether that is the last.
 */
export async function allPages<T>(
  page: (count: number, index: number) => Promise<[readonly T[], boolean]>,
): Promise<T[]> {
  const all: T[] = [];
  for (let index = 0; index < MOST_PAGES; index++) {
    const [some, isLast] = await page(all.length, index);
    all.push(...some);
    if (isLast || some.length === 0) return all;
  }
  throw new Refusal('tracker', 'The server gives page after page, without end.', 'Check the address.');
}
