import { Form } from '../../components/dialogs/Form.tsx';
import { GapPrompt } from '../../components/dialogs/GapPrompt.tsx';
import { Menu } from '../../components/dialogs/Menu.tsx';
import { Picker } from '../../components/dialogs/Picker.tsx';
import { AnchorContext } from '../../components/scroll.ts';
import { useDash, useUi } from './hooks.ts';
import { modelOf } from './model.ts';
import { anchorOf } from './mouse.ts';
import { gapPrompt } from './selectors/gap-prompt.ts';
import type { GapMode } from './state.ts';

function GapDialog({ mode }: { mode: GapMode }) {
  const dash = useDash();
  const prompt = useUi((ui) => ui.cache.get(gapPrompt, dash, modelOf(ui), mode));
  return prompt && <GapPrompt {...prompt} />;
}

/** The topmost dialog. */
export function OpenDialog() {
  const mode = useUi((ui) => ui.modes.at(-1));
  const anchor = useUi(anchorOf);
  switch (mode?.kind) {
    case 'form':
      return <Form {...mode} />;
    case 'menu':
      return <Menu {...mode} />;
    case 'picker':
      return (
        <AnchorContext value={anchor}>
          <Picker {...mode} {...mode.options} />
        </AnchorContext>
      );
    case 'gap':
      return <GapDialog mode={mode} />;
    default:
      return null;
  }
}
