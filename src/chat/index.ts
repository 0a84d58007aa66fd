export { markdownReply, mattermostReply } from './markdown.js';
export { chatReplySchema, chatRequestSchema } from './message.js';
export { respond } from './respond.js';
export { slackReply, slackSignature, slackText } from './slack.js';
export { type TelegramBot, telegramReply } from './telegram.js';
