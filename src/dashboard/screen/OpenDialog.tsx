import { Form } from '../../../components/dialogs/Form.tsx';
import { Menu } from '../../../components/dialogs/Menu.tsx';
import { Picker } from '../../../components/dialogs/Picker.tsx';
import { GapPrompt } from '../../../components/time/GapPrompt.tsx';
import { AnchorContext } from '../../../components/ui/scroll.ts';
import { gapPrompt } from '../../features/time/gaps/question.ts';
import { anchorOf } from '../mouse.ts';
import { useDash, useUi } from '../state/hooks.ts';
import { modelOf } from '../state/model.ts';
import type { GapMode } from '../state/state.ts';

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
