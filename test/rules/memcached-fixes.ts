import { cacheText, classText, stream } from '../support/texts.js';
import { at, fixesOf } from './support.js';

const cache = (part) => at(cacheText(), part);
const withSpec = (lines) => cacheText() + lines;
const small = (lines) => stream(classText('small', 2), cacheText({ className: 'small' }) + lines);
const unguarded = (lines) =>
  small(lines).replace('  topology:', '  overridableConfiguration: [maxItemSize]\n  topology:');
const group = (group) => `  type: Group\n  group: ${group}\n`;
const itemSize = (size) => `  configuration: {maxItemSize: ${size}}\n`;

export default [
  ...fixesOf('memcached-sizing', at(small(''), 'cores: 2'), [['unsafe', 'cores: 9 # many', 'cores: 2 # many']]),
  ...fixesOf('memcached-override', small, [['unsafe', '  configuration: {threads: 2}\n', '  configuration: {}\n']]),
  ...fixesOf('memcached-topology', small, [['unsafe', group('{size: 2, topology: Zonal}'), group('{size: 2}')]]),
  ...fixesOf('memcached-rule', withSpec, [['unsafe', itemSize('600Ki'), itemSize('512Ki')]]),
  ...fixesOf('memcached-will-not-start', unguarded, [['unsafe', itemSize('600Ki'), itemSize('512Ki')]]),
  ...fixesOf('memcached-fraction-omitted', cache('      coreFraction: 5%\n'), [
    ['unsafe', '', '      coreFraction: 10%\n'],
  ]),
  ...fixesOf('memcached-class-omitted', (line) => cache('  memcachedClassName: default\n')('') + line, [
    ['unsafe', '', '  memcachedClassName: default\n'],
  ]),
  ...fixesOf('memcached-class-not-found', cache('default'), [
    ['safe', 'Default', 'default'],
    ['unsafe', 'defalt', 'default'],
  ]),
  ...fixesOf('memcached-group-mismatch', (lines) => withSpec(`  type: Standalone\n${lines}`), [
    ['unsafe', '  group:\n    size: 2\n', ''],
  ]),
  ...fixesOf('class-default-topology', at(classText('small', 2), '[Ignored]'), [
    ['unsafe', '[Zonal]', '[Zonal, Ignored]'],
  ]),
];
