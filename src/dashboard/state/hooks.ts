import { createContext, useContext, useRef } from 'react';
import { useStore } from 'zustand';
import { deepEqual } from '../../base/equal.ts';
import type { Dash, UiState } from './types.ts';

export const DashContext = createContext<Dash | undefined>(undefined);

export function useDash(): Dash {
  const dash = useContext(DashContext);
  if (!dash) throw new Error('A container was rendered outside App.');
  return dash;
}

/** Subscribes to a part of the state. For the same state, `select` must return the same object: see `selector`. */
export const useUi = <T>(select: (ui: UiState) => T): T => useStore(useDash().store, select);

/** Like `useUi`, for a `select` that builds small plain data at each call. Results are compared by value. */
export function useUiValue<T>(select: (ui: UiState) => T): T {
  const last = useRef<T>(undefined);
  return useUi((ui) => {
    const next = select(ui);
    if (!deepEqual(last.current, next)) last.current = next;
    return last.current as T;
  });
}
