import { clip } from '../core/words.js';
import { codeFence } from '../report/index.js';
import { fitReply, type Reply, responseType } from './reply.js';

function write({ headline, sections }: Reply): string {
  const parts = sections.flatMap(({ words, code }) => [words, code && codeFence(code.join('\n'), 'text')]);
  return [`**${headline}**`, ...parts].filter(Boolean).join('\n');
}

export function markdownReply(reply: Reply, maxLength: number): string {
  const text = fitReply(reply, { write, fits: (markdown) => markdown.length <= maxLength });
  return text.length <= maxLength ? text : clip(reply.headline, maxLength);
}

const MAX_LENGTH = 16_383;

export function mattermostReply(reply: Reply): object {
  // Without `skip_slack_parsing`, Mattermost turns `<!channel>` into a mention, even in code.
  return { response_type: responseType(reply), text: markdownReply(reply, MAX_LENGTH), skip_slack_parsing: true };
}
