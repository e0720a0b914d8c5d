import { createHash, randomBytes } from 'node:crypto';

const HASHES: Readonly<Record<string, string>> = { MD5: 'md5', 'SHA-256': 'sha256' };

/**
 * The Authorization header that answers a Digest challenge (RFC 7616), or undefined for an unknown algorithm. `count`
 * is the number of this request. The packages for this either send the request themselves, and so follow redirects, or
 * cut a password at its first colon.
 */
export function digestAnswer(
  challenge: string,
  { user, password }: { readonly user: string; readonly password: string },
  method: string,
  uri: string,
  count: number,
): string | undefined {
  const pairs = [...challenge.slice(challenge.search(/\bdigest\b/i)).matchAll(/(\w+)=(?:"([^"]*)"|([^\s,]+))/g)];
  const given = new Map(pairs.reverse().map(([, name = '', quoted, bare]) => [name.toLowerCase(), quoted ?? bare]));
  const [realm, nonce, opaque, algorithm = 'MD5'] = ['realm', 'nonce', 'opaque', 'algorithm'].map((name) =>
    given.get(name),
  );
  const kind = HASHES[algorithm.toUpperCase()];
  if (!kind || !nonce) return undefined;
  const hash = (...parts: (string | undefined)[]) => createHash(kind).update(parts.join(':')).digest('hex');
  const [nc, cnonce] = [count.toString(16).padStart(8, '0'), randomBytes(8).toString('hex')];
  const counted = given.has('qop') ? [nc, cnonce, 'auth'] : [];
  const response = hash(hash(user, realm, password), nonce, ...counted, hash(method, uri));
  const fields = Object.entries({ username: user, realm, nonce, uri, response, opaque }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${JSON.stringify(value)}`,
  );
  return `Digest ${[...fields, `algorithm=${algorithm}`, ...(counted.length > 0 ? ['qop=auth', `nc=${nc}`, `cnonce="${cnonce}"`] : [])].join(', ')}`;
}
