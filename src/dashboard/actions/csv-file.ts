import fs from 'node:fs';
import path from 'node:path';
import { BadInput, Refusal } from '../../base/errors/refusal.ts';
import { errorCode } from '../../base/system/errors.ts';
import { expandHome } from '../../base/system/paths.ts';
import { type CsvStyle, parseDelimiter } from '../../base/text/csv.ts';
import type { FieldSpec } from '../dialogs/open.ts';
import { viewState } from '../state/selector.ts';
import type { Dash, UiState } from '../state/types.ts';

/** The delimiter and decimal mark that were last used. */
const lastStyle = viewState({ delimiter: ',', mark: '.' });

/** The last fields of a form that writes CSV. */
export const csvFields = (ui: UiState): FieldSpec[] => [
  { label: 'Delimiter', value: lastStyle.get(ui).delimiter, placeholder: ', ; | : or tab' },
  { label: 'Decimal', value: lastStyle.get(ui).mark, placeholder: '. or ,' },
];

export const csvNote = (dash: Dash): string => `In ${dash.context.cwd}`;

/** `typed` holds the values of `csvFields`. It never overwrites a file. */
export function saveCsv(
  dash: Dash,
  name: string,
  typed: readonly (string | undefined)[],
  textOf: (style: CsvStyle) => string,
): string {
  const last = lastStyle.get(dash.ui);
  const [delimiter, mark] = [(typed[0] ?? last.delimiter).trim() || ',', (typed[1] ?? last.mark).trim() || '.'];
  if (!/^[.,]$/.test(mark)) throw new BadInput('usage', `"${mark}" is not a decimal mark.`, 'Give a point or a comma.');
  const text = textOf({ delimiter: parseDelimiter(delimiter), decimalComma: mark === ',' });
  const file = path.resolve(dash.context.cwd, expandHome(name.trim(), dash.context.userHome));
  try {
    fs.writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    const cause = errorCode(error) === 'EEXIST' ? 'it is already there' : (errorCode(error) ?? 'that is no file name');
    throw new Refusal('cannot-write', `Cannot write ${file}: ${cause}.`, 'Pick another name.');
  }
  lastStyle.set(dash, { delimiter, mark });
  return `Wrote ${file}`;
}
