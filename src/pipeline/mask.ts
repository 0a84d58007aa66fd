import type { Answer } from './conclude.js';

export function mask(answer: Answer): Answer {
  return answer;
}
