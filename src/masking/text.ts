// Credentials inside a longer text. Each pattern has two groups: what stays, then the credential.
// Repeats are bounded or end at the next possible match, so that matching takes linear time.
import { KEY_KINDS } from './keys.js';
import type { MaskOf } from './masks.js';

const SURE_WORD =
  '(?:passw(?:or)?d|passphrase|pwd|[_.-]pass|bindpw|secret|token|(?:api|access|secret|account|private|license|shared)[-_]?key)';
/** The end of a setting's name, as in `rootpw`, `encryption_key` or `password_hash`. */
const WORD =
  `(?:${SURE_WORD}|passwords|passcode|\\b(?:db)?pass|(?:[_.-]|root)pw|credentials?|\\bdsn|_dsn|(?:${KEY_KINDS})[-_]?key)` +
  '(?:[-_]?(?:\\d{1,3}|value|hash|base|data))?';
const QUOTED = `"[^"\\n]*"|'[^'\\n]*'`;

const CERTAIN = [
  // scheme://user:password@host, but not host:8080/path@x
  /(:\/\/[^\s:/]{0,256}:)(?!\d{1,5}[/?])((?:(?!:\/\/)[^\s@]){1,2048}(?:@[^\s/@,]{0,256}){0,4})(?=@)/g,
  // user:password@tcp(host), as Go's MySQL driver writes it
  /^([\w.-]{1,64}:)(\S{1,256})(?=@(?:tcp|unix)\()/g,
  // ?token=..., ;Password=..., --password=...
  new RegExp(`((?:[?&;]|^--)[\\w.-]{0,40}?${SURE_WORD}(?<!-secret)=)([^\\s&;]+)`, 'gi'),
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----\s?)([\s\S]+)/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|api\.telegram\.org\/bot)([\w/:-]+)/g,
];

const LIKELY = [
  // https://token@host
  /(https?:\/\/)([^\s:/@]{1,2048})(?=@)/g,
  // user:password@host:5432, and Oracle's user/password@host
  /(^[\w.-]{1,64}:|\bjdbc:oracle:\w{1,8}:\w{1,64}\/)([^\s@/]{1,256})(?=@(?!sha\d)[\w./-]{1,256}:\d)/g,
  // A connection string, whose values may hold blanks
  /(;[ ]?(?:password|pwd)=)([^;\n"']{1,256})(?=;)/gi,
  /(\bCookie["']?: ["']?[\w.-]{1,64}=)([^\n"']+)/g,
  /([?&](?:key|sig|signature|auth|pass|x-amz-signature)=)([^\s&]+)/gi,
  /(\b(?:Bearer|Authorization["']?:? ["']?(?:Basic|[Tt]oken|ApiKey)) |"auth": ?")([\w.~+/=-]{6,})/g,
  // A name and its value, in YAML, JSON or XML
  new RegExp(`(${WORD}(?:["']|</name>)?,?\\s{0,80}["'<]?value["']?[:=>] ?)(${QUOTED}|[^<\\n]+)`, 'gi'),
  new RegExp(`^([ -]{0,80}value: )(\\S.*)(?=\\r?\\n {0,80}name: ["']?[\\w.-]{0,80}?${WORD}["']?\\r?$)`, 'gim'),
  // A setting in a configuration file or on a command line
  new RegExp(`(${WORD}["']?=(?!=))(${QUOTED}|[^\\s&;]+)`, 'gi'),
  new RegExp(`(${WORD}["']?: {1,8})([|>][-+]?\\r?\\n[\\s\\S]*)`, 'gi'),
  new RegExp(`(${WORD}(?:["']:|:[ \\t]|["']?[ \\t]{1,40}:?=(?!=))[ \\t]{0,40})("[^"\\n]*"(?![^,}\\s])|\\S.*)`, 'gi'),
  // The value or the list on the lines below, but not a map
  new RegExp(`(${WORD}:\\r?\\n {0,80}(?:- | ))((?![\\w.-]{1,80}:\\s)[^\\s-].*(?:\\r?\\n {1,80}- .*){0,100})`, 'gi'),
  /(\bpassw(?:or)?d:)(?!\d{1,5}\b)([^\s"'/]\S*)/gi,
  new RegExp(`(--[\\w.-]{0,40}?${WORD} |\\b(?:requirepass|masterauth) )([^\\s-]\\S*)`, 'gi'),
  // `HTTP_Passwd x y`. After a word that could start a sentence, only one word may follow.
  new RegExp(`^([ \\t]{0,80}(?:[\\w.-]{1,60}${WORD}|passwd|rootpw)[ \\t]{1,80})([^\\s=:{].*)`, 'gim'),
  new RegExp(`((?:^[ \\t]{0,80}${WORD}|\\bpassword)[ \\t]{1,80})(${QUOTED}|[^\\s=:{]+(?=[ \\t]{0,80}$))`, 'gim'),
  // <password>x</password>
  new RegExp(`(<[\\w.:-]{0,40}?${WORD}(?: [^<>]{0,200})?>\\s{0,80}(?:<!\\[CDATA\\[)?)([^<\\s][^<]*)`, 'gi'),
  // curl -u user:password, and the password flags of other clients
  /((?:^|\s)(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:"']{1,256}:)(?!\d{1,6}(?:\s|$)|\/\/)([^\s"']+)/g,
  new RegExp(`(\\b(?:mysql\\w{0,8}|sshpass|login|redis-cli)\\b.{0,200}? -[pa] ?|identified by )(${QUOTED}|\\S+)`, 'gi'),
];

/** A quick test that nearly all texts fail. */
const CANDIDATE =
  /@|pass|pw|secret|token|key|sig|auth|bearer|hooks|telegram|-\w{0,4}u| -[pa]|identified|cred|dsn|cookie/i;

/** A variable, a template, a reference into a vault, a file's path or encrypted text. */
const STAND_IN =
  /^(?:\$[({]|\$[A-Z_]+$|\$__|<.*>$|%\w+%$|vault:|ref\+|ENC\[|\/[\w.-]+\/|\/[\w-]+\.[a-z]{3,4}$|\*+$|\[redacted\]$)|\{\{/;

export function isStandIn(text: string): boolean {
  return text.trim() === '' || STAND_IN.test(text);
}

/** Undefined for anything but base64 of text. */
function decodedText(text: string): string | undefined {
  if (text.length < 16 || /[^A-Za-z\d+/=\r\n]/.test(text)) return undefined;
  try {
    const decoded = atob(text);
    return /[^\s -~]/.test(decoded.slice(0, 8)) ? undefined : decoded;
  } catch {
    return undefined;
  }
}

export function maskWithin(text: string, maskOf: MaskOf): string {
  const decoded = decodedText(text);
  if (decoded !== undefined && maskWithin(decoded, () => '') !== decoded) return maskOf(text);
  if (!CANDIDATE.test(text)) return text;
  // The keys of a Secret's data can be anything.
  if (/\bkind["']?: ?["']?Secret\b/.test(text) && /\b(?:stringD|d)ata["']?:/.test(text)) return maskOf(text);
  const replace = (_match: string, kept: string, credential: string): string => {
    const [, quote = '', inner = credential] = /^(["'])(.*)\1$/.exec(credential) ?? [];
    return inner === '' ? kept + credential : kept + quote + maskOf(inner) + quote;
  };
  return [...CERTAIN, ...LIKELY].reduce((masked, pattern) => masked.replace(pattern, replace), text);
}

export function holdsCredential(text: string): boolean {
  if (!CANDIDATE.test(text)) return false;
  for (const pattern of CERTAIN) {
    for (const [, , credential = ''] of text.matchAll(pattern)) {
      if (!isStandIn(credential) && !/^(?:true|false)$/.test(credential)) return true;
    }
  }
  return false;
}
