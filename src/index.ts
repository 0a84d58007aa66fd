// The library entry. Whatever is exported here stays for good.

export type { Rule } from './core/rule.js';
export type { Finding, Location, ProblemDetails, Report, Resource, Severity, Summary } from './core/wire.js';
export { type AppOptions, createApp } from './http/app.js';
export { type OperationId, type ReportOf, type RequestOf, run } from './pipeline/run.js';
