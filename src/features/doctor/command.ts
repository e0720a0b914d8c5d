import type { Finding } from '../../app/finding.ts';
import { plural } from '../../base/text/text.ts';
import type { Group } from '../../cli/command.ts';
import { HELP_HEADINGS } from '../../cli/declare.ts';

const describe = ({ status, subject, message, remedy }: Finding) => [
  `${(status === 'fault' ? 'FAULT' : status).padEnd(5)} ${subject}: ${message}`,
  ...(remedy ? [`      ${remedy}`] : []),
];

export const doctorGroup: Group = (program, cli) => {
  program
    .command('doctor')
    .helpGroup(HELP_HEADINGS.agents)
    .forAgents('unlisted')
    .description('test the hooks, PATH and the store; exits 1 on a fault')
    .action(async () => {
      const { diagnose } = await import('./doctor.ts');
      const findings = diagnose(cli.context);
      const faults = findings.filter(({ status }) => status === 'fault').length;
      cli.reply({
        json: () => ({ ok: faults === 0, findings }),
        lines: () => [...findings.flatMap(describe), faults === 0 ? 'No faults.' : `${plural(faults, 'fault')}.`],
        exitCode: faults === 0 ? 0 : 1,
      });
    });
};
