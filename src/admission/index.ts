// Lotse as an admission webhook.
import { Problem } from '../core/problem.js';
import { mutate } from './mutate.js';
import { type AnsweredReview, answered, type Review, type Webhook, warningOf } from './review.js';
import { validate } from './validate.js';

export { answeredReviewSchema, readReview, reviewSchema, type Webhook } from './review.js';

export const HOOKS = { validate, mutate };

/** A failure inside Lotse never blocks a cluster: the object is allowed, with a warning, and `onFault` is told. */
export function admit(
  hook: keyof typeof HOOKS,
  review: Review,
  webhook: Webhook,
  onFault: (error: Error) => void,
): AnsweredReview {
  try {
    return answered(review, review.isPartial ? { allowed: true } : HOOKS[hook](review, webhook));
  } catch (error) {
    onFault(error as Error);
    const cause = error instanceof Problem ? error.detail : 'This is a fault in Lotse.';
    return answered(review, { allowed: true, warnings: [warningOf(`The object was let through unseen. ${cause}`)] });
  }
}
