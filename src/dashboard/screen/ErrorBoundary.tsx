import { Component, type ReactNode } from 'react';
import { Pane, type Size } from '../../../components/ui/layout.tsx';
import { Message } from '../../../components/ui/Message.tsx';
import { describeFailure } from '../state/failure.ts';
import { useUi } from '../state/hooks.ts';
import type { UiState } from '../state/types.ts';

interface Props extends Size {
  readonly children: ReactNode;
}

class Boundary extends Component<Props & { readonly ui: UiState }, { readonly failure?: string }> {
  override state: { readonly failure?: string } = {};

  static getDerivedStateFromError = (error: unknown) => ({ failure: describeFailure(error) });

  override componentDidUpdate(before: { readonly ui: UiState }, { failure }: { readonly failure?: string }): void {
    if (failure && before.ui !== this.props.ui) this.setState({ failure: undefined });
  }

  override render(): ReactNode {
    const { width, height, children } = this.props;
    const { failure } = this.state;
    if (!failure) return children;
    return (
      <Pane width={width} height={height}>
        <Message
          title="This cannot be shown."
          keys={[{ key: '1', label: 'back to the tasks' }]}
          paragraphs={[failure]}
          width={width}
          height={height}
        />
      </Pane>
    );
  }
}

/** A view of the past reads the archive as it draws, and throws if a file is lost. This shows that until the state changes. */
export const ErrorBoundary = (props: Props) => <Boundary {...props} ui={useUi((ui) => ui)} />;
