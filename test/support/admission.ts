export const SECRET = 'a-secret-for-the-tests';
export const ENFORCING = { LOTSE_ADMISSION_SECRET: SECRET, LOTSE_ADMISSION_MODE: 'enforce' };
export const hookPath = (hook) => `/v1/admission/${SECRET}/${hook}?timeout=10s`;

/** With no `object` it is a deletion, and with no `oldObject` a creation. */
export function reviewOf(object, oldObject?, more = {}) {
  const operation = object ? (oldObject ? 'UPDATE' : 'CREATE') : 'DELETE';
  const request = { uid: 'u1', operation, userInfo: { username: 'admin' }, object, oldObject, ...more };
  return { apiVersion: 'admission.k8s.io/v1', kind: 'AdmissionReview', request };
}
