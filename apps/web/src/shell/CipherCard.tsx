import { type Cipher, cardOf, WARNING_TITLES } from '@roundscope/cipher-core';
import { Popover } from '../figures/Popover.tsx';
import './cipher-card.css';

/** A button that carries the cipher's gravest warning, and opens its card. */
export function CipherCard({ cipher }: { cipher: Cipher }) {
  const { structure, origin, verified, keyBits, warnings } = cardOf(cipher);
  const level = warnings[0]?.level;
  const facts = {
    Structure: structure,
    Sizes: `Blocks of ${8 * cipher.blockBytes} bits, keys of ${keyBits} bits, ${cipher.rounds} rounds.`,
    Origin: origin,
    'Checked against': verified,
  };
  return (
    <div className={`cipher-card ${level ?? ''}`}>
      <Popover label={level ? `⚠ ${WARNING_TITLES[level]}` : 'About'} title={cipher.name}>
        {() => (
          <>
            {warnings.map(({ level, text }) => (
              <p key={text} className={level === 'broken' ? 'bad' : 'warning'}>
                <b>{WARNING_TITLES[level]}.</b> {text}
              </p>
            ))}
            <dl>
              {Object.entries(facts).map(([term, text]) => (
                <div key={term}>
                  <dt>{term}</dt>
                  <dd>{text}</dd>
                </div>
              ))}
            </dl>
          </>
        )}
      </Popover>
    </div>
  );
}
