export type OperandType =
  | 'register'
  | 'constant'
  /** The number of a bit or of a flag. */
  | 'bit'
  /** An address as `in` and `out` count it. */
  | 'io'
  | 'data'
  /** Bytes from the next instruction. */
  | 'relative'
  /** A byte address in flash. */
  | 'absolute'
  /** Its value is the displacement, which is 0 where the form has none. */
  | 'pointer';

export interface Pointer {
  name: 'X' | 'Y' | 'Z';
  /** Its low register. */
  cell: number;
  /** −1 decrements it before use, and +1 increments it after. */
  change: -1 | 0 | 1;
}

/** An operand takes the values from `min` to `max`, `step` apart. */
export interface OperandKind {
  type: OperandType;
  /** The letter that marks its bits in a pattern. They count steps from `min`, or from 0 in two's complement. */
  field: string;
  min: number;
  max: number;
  step: number;
  pointer?: Pointer;
}

function range(type: OperandType, field: string, min: number, max: number, step = 1): OperandKind {
  return { type, field, min, max, step };
}

function pointer(name: Pointer['name'], change: Pointer['change'], reach = 0): OperandKind {
  return {
    ...range('pointer', 'q', 0, reach),
    pointer: { name, cell: { X: 26, Y: 28, Z: 30 }[name], change },
  };
}

export const operandKinds = {
  Rd: range('register', 'd', 0, 31),
  Rr: range('register', 'r', 0, 31),
  RdUpper: range('register', 'd', 16, 31),
  RrUpper: range('register', 'r', 16, 31),
  RdMiddle: range('register', 'd', 16, 23),
  RrMiddle: range('register', 'r', 16, 23),
  RdPair: range('register', 'd', 0, 30, 2),
  RrPair: range('register', 'r', 0, 30, 2),
  RdWord: range('register', 'd', 24, 30, 2),
  K4: range('constant', 'K', 0, 15),
  K6: range('constant', 'K', 0, 63),
  K8: range('constant', 'K', 0, 255),
  bit: range('bit', 'b', 0, 7),
  flag: range('bit', 's', 0, 7),
  io: range('io', 'A', 0, 63),
  lowIo: range('io', 'A', 0, 31),
  data: range('data', 'k', 0, 0xffff),
  near: range('relative', 'k', -128, 126, 2),
  far: range('relative', 'k', -4096, 4094, 2),
  absolute: range('absolute', 'k', 0, 0x7f_fffe, 2),
  X: pointer('X', 0),
  'X+': pointer('X', 1),
  '-X': pointer('X', -1),
  Y: pointer('Y', 0),
  'Y+': pointer('Y', 1),
  '-Y': pointer('Y', -1),
  'Y+q': pointer('Y', 0, 63),
  Z: pointer('Z', 0),
  'Z+': pointer('Z', 1),
  '-Z': pointer('Z', -1),
  'Z+q': pointer('Z', 0, 63),
} satisfies Record<string, OperandKind>;

export type OperandName = keyof typeof operandKinds;
