export { type MaskedContext, maskContext } from './context.js';
export { entryNameOf, flagBefore, meaningOf, wordsOf } from './keys.js';
export { Masks, withoutNumbers } from './masks.js';
export { holdsCredential, isStandIn } from './text.js';
export { layerMasker, maskCredentials } from './values.js';
