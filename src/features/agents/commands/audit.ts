import { Argument } from 'commander';
import { clipBytes, plural } from '../../../base/text/text.ts';
import type { Group } from '../../../cli/command.ts';
import { HELP_HEADINGS } from '../../../cli/declare.ts';
import type { Audit } from '../audit/audit.ts';
import { CLIENTS, type Client } from '../clients/index.ts';
import { shortPath } from '../short-path.ts';

const isNamed = (kind: string) => kind.endsWith('hook') || kind === 'MCP server';

function describe(audit: Audit, short: (file: string) => string): string[] {
  const row = (tokens: string, { kind, source, name = '' }: Audit['entries' | 'unsized'][number]) =>
    `${tokens.padStart(7)}  ${kind.padEnd(12)}  ${short(source)}${isNamed(kind) ? `: ${clipBytes(name, 60)}` : ''}`;
  return [
    `${audit.client} loads about ${plural(audit.totalTokens, 'token')} at the start; todo's share is ${audit.ourTokens}.`,
    ...audit.entries.map((entry) => row(String(entry.tokens), entry) + (entry.hidden ? ' (hidden)' : '')),
    ...audit.unsized.map((entry) => `${row('?', entry)} (cannot be sized)`),
    ...audit.duplicates.map(
      ({ sources, tokens, name }) =>
        `  Duplicate: ${sources.map(short).join(' and ')} ${name ? `are both named ${name}` : `share ${plural(tokens, 'token')}`}.`,
    ),
    ...audit.ignored.map(({ source, reason }) => `  Ignored: ${short(source)}: ${reason}.`),
  ];
}

export const auditGroup: Group = (program, cli) => {
  program
    .command('audit')
    .helpGroup(HELP_HEADINGS.agents)
    .forAgents('unlisted')
    .summary('what a client loads at its start, in tokens')
    .description('what a client loads before the first keystroke, in estimated tokens')
    .addArgument(new Argument('[client]', 'only this client').choices(CLIENTS))
    .action(async (client?: Client) => {
      const { audit } = await import('../audit/audit.ts');
      const audits = audit(cli.context, client);
      cli.reply({
        json: () => audits,
        lines: () => audits.flatMap((each) => describe(each, (file) => shortPath(cli.context, file))),
      });
    });
};
