import { type CallBuffer, formatAddress, InputError } from '@roundscope/machine';
import { keysBytes, type Program, type Routine, routinesOf } from './program.ts';
import { hasOwnOutput, isDirection, type Role, signatureOf } from './signature.ts';

export interface RoutineBuffer extends CallBuffer {
  role: Role;
}

/** Space between buffers, so that a write just past one is not taken for a write to the next. */
const GAP = 8;
/** What gaps and shifts always leave to the stack. */
const STACK_ROOM = 512;

const ROLES: readonly Role[] = ['in', 'keys', 'random', 'out'];

/** Round keys that one routine leaves at a fixed place are there for the others too. */
export function fixedKeys(program: Program, routine: Routine): number | undefined {
  return [routine, ...routinesOf(program)]
    .map((each) => signatureOf(program, each).fixed.keys)
    .find((address) => address !== undefined);
}

/** A routine's buffers. One that the caller places starts at `null`. */
function needsOf(program: Program, routine: Routine) {
  const { cipher, keys, randomBytes } = program;
  const signature = signatureOf(program, routine);
  const fixed = { ...signature.fixed, keys: fixedKeys(program, routine) };
  const need = (role: Role, name: string, size: number, writable: boolean) => ({
    role,
    name,
    size,
    writable,
    start: fixed[role] ?? null,
  });
  const keysName = keys === 'master' ? 'the key' : 'the round keys';
  if (!isDirection(routine)) {
    return [
      need('in', 'the key', cipher.keyBytes, fixed.in !== undefined),
      need('keys', keysName, keysBytes(program), true),
    ];
  }
  const apart = hasOwnOutput(signature);
  return [
    // What lies at a fixed place is the code's own memory, and on-the-fly code often works on its key there.
    need('in', apart ? 'the input' : 'the block', cipher.blockBytes, !apart || fixed.in !== undefined),
    need('keys', keysName, keysBytes(program), keys === 'master' && fixed.keys !== undefined),
    ...(randomBytes > 0 ? [need('random', 'the random bytes', randomBytes, false)] : []),
    ...(apart ? [need('out', 'the output', cipher.blockBytes, true)] : []),
  ];
}

/** Where each buffer that the caller places lies, which is the same for all routines. */
function placeFree(program: Program, shift: number): Record<Role, number> {
  const { cipher, target, image, keys, randomBytes } = program;
  const { sram, alignment, name } = target.device;
  const needs = routinesOf(program).flatMap((routine) => needsOf(program, routine));
  const wanted = {
    in: keys === 'master' ? cipher.blockBytes : Math.max(cipher.blockBytes, cipher.keyBytes),
    keys: keysBytes(program),
    random: randomBytes,
    out: cipher.blockBytes,
  };
  const isFree = (role: Role) => needs.some((need) => need.role === role && need.start === null);
  const sizes = ROLES.filter((role) => role !== 'out' || isFree(role)).map((role) =>
    isFree(role) ? wanted[role] : 0,
  );

  const fixedEnds = needs.map(({ start, size }) => (start === null ? 0 : start + size));
  const first = Math.max(sram.start, image.statics.end, ...fixedEnds);
  const spare = sram.end - first - sizes.reduce((sum, size) => sum + size);
  if (spare < 0) {
    const has = sram.end - sram.start;
    throw new InputError(
      `The block, keys and static data need ${has - spare} bytes of SRAM, and the ${name} has ${has}.`,
    );
  }
  const slack = Math.max(0, spare - STACK_ROOM);
  const gap = slack >= sizes.length * GAP ? GAP : 0;
  let next = first + Math.min(shift, slack - sizes.length * gap);
  const [inAt, keysAt, randomAt, outAt] = sizes.map((size) => {
    const start = Math.ceil((next + gap) / alignment) * alignment;
    next = start + size;
    return start;
  });
  return { in: inAt, keys: keysAt, random: randomAt, out: outAt };
}

/** A routine's input, then `keys`, then any random bytes and separate output. Throws an InputError if they do not fit. */
export function layBuffers(program: Program, routine: Routine, shift: number): RoutineBuffer[] {
  const free = placeFree(program, shift);
  const buffers = needsOf(program, routine).map(({ size, start: fixed, ...rest }) => {
    const start = fixed ?? free[rest.role];
    return { ...rest, start, end: start + size };
  });
  for (const [index, one] of buffers.entries()) {
    const other = buffers.slice(0, index).find(({ start, end }) => start < one.end && one.start < end);
    // A key schedule may expand its key where it lies.
    if (!other || (!isDirection(routine) && other.start === one.start)) continue;
    const span = ({ name, start, end }: CallBuffer) =>
      `${name} (${formatAddress(start)}–${formatAddress(end - 1)})`;
    throw new InputError(`The fixed buffers overlap: ${span(other)} and ${span(one)}.`);
  }
  return buffers;
}

/** The index of the buffer that a routine's result is read from. */
export function outputIndex(routine: Routine, buffers: readonly RoutineBuffer[]): number {
  if (!isDirection(routine)) return 1;
  return buffers.at(-1)?.role === 'out' ? buffers.length - 1 : 0;
}
