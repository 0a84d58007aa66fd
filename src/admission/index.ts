// Lotse as an admission webhook.
import { Problem } from '../core/problem.js';
import { mutate } from './mutate.js';
import { type AnsweredReview, answered, type Review, type Webhook, warningOf } from './review.js';
import { validate } from './validate.js';

export { answeredReviewSchema, readReview, reviewSchema } from './review.js';

export const HOOKS = { validate, mutate };

/** A failure inside Lotse never blocks a cluster: the object is allowed, with a warning. */
export function admit(
  hook: keyof typeof HOOKS,
  review: Review,
  webhook: Webhook,
): { answered: AnsweredReview; failure?: unknown } {
  try {
    return { answered: answered(review, review.isPartial ? { allowed: true } : HOOKS[hook](review, webhook)) };
  } catch (failure) {
    const cause = failure instanceof Problem ? failure.detail : 'This is a fault in Lotse.';
    const warnings = [warningOf(`The object was let through unseen. ${cause}`)];
    return { answered: answered(review, { allowed: true, warnings }), failure };
  }
}
