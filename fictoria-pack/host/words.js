// Turns the game's words, such as a block's type id, into the engine's enumerations.

/**
 * @param {readonly (readonly string[])[]} variants Each variant's words. A leading `*` stands for any text.
 * @returns {(word: string) => number} The first variant that has the word, or else variant 0.
 */
export function classifier(variants) {
  /** @type {Map<string, number>} */
  const known = new Map();
  return (word) => {
    let variant = known.get(word);
    if (variant === undefined) {
      /** @param {string} pattern */
      const matches = (pattern) => (pattern.startsWith("*") ? word.endsWith(pattern.slice(1)) : word === pattern);
      variant = Math.max(0, variants.findIndex((patterns) => patterns.some(matches)));
      known.set(word, variant);
    }
    return variant;
  };
}
