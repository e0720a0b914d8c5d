import { Text as InkText } from 'ink';
import { printable } from './text-width.ts';
import { TONES, type Tone } from './theme.ts';

const SCHEMES = ['http:', 'https:', 'mailto:'];

/** The address in printable ASCII alone, so that nothing in it can end the escape sequence that carries it. */
function targetOf(text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && SCHEMES.includes(url.protocol) ? url.href.replace(/[^!-~]/g, encodeURIComponent) : undefined;
}

/** One row of text that the terminal opens on a click (OSC 8). Anything but a web or mail address is plain text. */
export function Link({ url, children = url, tone = 'plain' }: { url: string; children?: string; tone?: Tone }) {
  const [target, text] = [targetOf(url), printable(children)];
  return (
    <InkText wrap="truncate" {...TONES[tone]} underline={target !== undefined}>
      {target ? `\x1b]8;;${target}\x07${text}\x1b]8;;\x07` : text}
    </InkText>
  );
}
