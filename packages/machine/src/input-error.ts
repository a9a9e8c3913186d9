/** Something that the user gave cannot be used. The message names the cause and is fit to show as it is. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}
