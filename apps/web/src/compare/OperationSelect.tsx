import type { Operation } from '@roundscope/cipher-core';
import { Select } from '../figures/Select.tsx';
import { select, useSelection } from '../selection/store.ts';
import { OPERATION_NAMES } from '../shell/SelectionBar.tsx';

export function useOperation(): Operation {
  return useSelection(({ selection }) => selection.operation);
}

/** The bar's direction again, where one looks for it: among the filters. */
export function OperationSelect() {
  return (
    <Select
      label="Operation"
      value={useOperation()}
      options={OPERATION_NAMES}
      onChange={(operation) => select({ operation })}
    />
  );
}
