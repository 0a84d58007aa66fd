/** Cases for one rule. `text` puts a piece into a file, and each row has the piece before and after the fix. */
export const fixesOf = (rule, text, rows, query) =>
  rows.map(([safety, from, to]) => ({ rule, safe: safety === 'safe', text, from, to, query }));

/** A text in which `part` is replaced by the piece. */
export const at = (text, part) => (piece) => {
  if (!text.includes(part)) throw new Error(`The text has no "${part}".`);
  return text.replace(part, piece);
};
