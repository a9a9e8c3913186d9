export type ScenarioId = 'block' | 'cbc' | 'ctr';

export interface Scenario {
  id: ScenarioId;
  name: string;
  summary: string;
  /** The length of the message, which is even and at most 240. Null for one block, whatever its size. */
  messageBytes: number | null;
}

/** FELICS's scenarios 0, 1 and 2. */
export const SCENARIOS: Readonly<Record<ScenarioId, Scenario>> = {
  block: {
    id: 'block',
    name: 'One block',
    summary: 'Encryption of one block, with the round keys ready.',
    messageBytes: null,
  },
  cbc: {
    id: 'cbc',
    name: 'CBC, 128 bytes',
    summary: 'The key schedule, then CBC encryption and decryption of 128 bytes.',
    messageBytes: 128,
  },
  ctr: {
    id: 'ctr',
    name: 'CTR, 16 bytes',
    summary: 'CTR encryption of 16 bytes, with the round keys ready.',
    messageBytes: 16,
  },
};
