export {
  ClusterSchemas,
  CRD,
  type FieldValidation,
  fieldValidationOption,
  findingOf,
  judgeManifest,
} from './api-server.js';
export { changeInSource, editsFor, patchFor } from './edit/changes.js';
export { type Edit, editYaml, readsAs, splicesFor, splicesOfEdits } from './edit/editor.js';
export { rootEntry } from './edit/entries.js';
export { applySplices } from './edit/splices.js';
export { indentationOf } from './edit/style.js';
export { readEmbedded } from './embedded.js';
export {
  builtDocument,
  isBuilt,
  isMasked,
  manifestField,
  maskedField,
  type Origin,
  originsOf,
  pathInDocument,
  type Span,
  spanOf,
  type Trace,
  unmasked,
  writtenField,
} from './field.js';
export {
  fixFor,
  keyFix,
  limitFix,
  movingFix,
  nameFix,
  quotingFix,
  spellingFix,
  unquotingFix,
} from './fixes.js';
export {
  type Contents,
  manifestsIn,
  manifestsInside,
  maskedManifest,
  OPEN_API_DOCUMENT,
  readSources,
} from './manifest.js';
export { isOfKind, manifestSetOf, withContext } from './manifest-set.js';
export { checkMetadata, manifestSchema, readManifest, reportParseWarnings } from './metadata.js';
export { encodingOf, type Parsed, parseSource, parseStream, sourceText, withByteOrderMark } from './parse.js';
export {
  dottedPath,
  readFields,
  reportInvalid,
  type TextValidator,
  textSchema,
  typeNameOf,
  wordIssue,
} from './read-fields.js';
export { screenManifests } from './screen.js';
export { pastedStream, plainStream } from './stream.js';
export { findTemplateAction } from './templates.js';
export {
  countLines,
  endOfLine,
  type Locate,
  lastPassing,
  lineBreakAt,
  locateIn,
  startOfLine,
  startOfNextLine,
} from './text.js';
export { fields, reportUnknown } from './unknown-fields.js';
export { toYaml, toYamlStream } from './write.js';
