import type { PlacedTable, Program } from '@roundscope/analysis';
import type { Cipher, PreparedTable } from '@roundscope/cipher-core';
import { byteCount, type Image, type ImageSymbol, InputError } from '@roundscope/machine';

/** The bytes from a label to the end of the function or table that it is in. */
function roomAt({ pieces }: Image, { space, address }: ImageSymbol): number {
  const piece = pieces.find(
    (each) =>
      (each.kind === 'flash') === (space === 'flash') &&
      address >= each.address &&
      address < each.address + each.size,
  );
  return piece ? piece.address + piece.size - address : 0;
}

/** An edit may move a table between flash and SRAM, so its label decides where it goes. */
function placed(image: Image, table: PreparedTable, label: ImageSymbol): PlacedTable {
  const room = roomAt(image, label);
  if (room < table.bytes) {
    throw new InputError(
      `The table ${table.name} has room for ${byteCount(room)}, and what is prepared for it takes ${table.bytes}.`,
    );
  }
  return { ...table, memory: label.space === 'flash' ? 'flash' : 'sram', address: label.address };
}

/**
 * The prepared tables that an image has labels for, if any. Throws an InputError if they could not all be filled.
 */
export function findTables({ preparations = [] }: Cipher, image: Image): Program['prepare'] {
  const labelOf = ({ name }: PreparedTable) => image.symbols.find((symbol) => symbol.name === name);
  const [method, rival] = preparations.filter(({ tables }) => tables.some(labelOf));
  if (!method) return undefined;
  if (rival) throw new InputError(`The code has tables of both ${method.name} and ${rival.name}. Keep one.`);
  const tables = method.tables.map((table) => {
    const label = labelOf(table);
    if (label) return placed(image, table, label);
    throw new InputError(`${method.name} also needs a table of ${table.bytes} bytes labelled ${table.name}.`);
  });
  return { ...method, tables };
}
