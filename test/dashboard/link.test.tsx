import { Box } from 'ink';
import { expect, test } from 'vitest';
import { Link } from '../../components/ui/Link.tsx';
import { Text } from '../../components/ui/Text.tsx';
import { draw } from '../support/drawing.tsx';

const opening = (url: string) => `\x1b]8;;${url}\x07`;
const URL = 'https://example.com/issues/12';
const visible = (row: string) => draw(<Text>{row}</Text>)[0];

test.each(['colour', 'mono'] as const)('in %s, a link that is cut keeps its whole target and ends', (styles) => {
  const [row] = draw(
    <Box width={12}>
      <Text>
        at <Link url={URL} />
      </Text>
    </Box>,
    { styles },
  );
  expect(visible(row)).toBe('at https://…');
  expect(row.split(opening(URL))[1]).toContain(opening(''));
});

test('a pipe gets the text alone', () => {
  expect(draw(<Link url={URL}>ticket</Link>)).toEqual(['ticket']);
});

test.each(['file:///tmp/notes', 'javascript:void(0)', 'SHOP-12'])('%s is no link', (url) => {
  expect(draw(<Link url={url} />, { styles: 'mono' })).toEqual([url]);
});

test.each([
  ['https://example.com/a\x07b\x1b[2Jé', 'https://example.com/a%07b%1B[2J%C3%A9'],
  ['mailto:a b\x9c@example.com', 'mailto:a%20b%C2%9C@example.com'],
])('control characters in a target are encoded: %j', (url, target) => {
  expect(draw(<Link url={url}>x</Link>, { styles: 'mono' })[0]).toContain(opening(target));
});
