export { hashOf, placeOf, type ReportDocument, verdictLine } from './document.js';
export { FORMATS, type Format, REPORT_FORMATS, type Rendered, renderRaw } from './formats.js';
export { codeFence } from './markdown.js';
export { blockText, findingText, furtherCauses, type Paint, printableLine, renderText } from './text.js';
