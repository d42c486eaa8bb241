import { describeSignature, fingerprint } from '../record/signature.js';
import { rich, t } from '../text/messages.js';
import { html } from './render.js';

/**
 * @param {Signature} signature
 * @param {string} ownKey this server's
 */
export function signatureView(signature, ownKey) {
  const key = signature.signature === 'ok' && signature.signed_by;
  return [
    html('p', { class: signature.signature === 'failed' && 'error' }, describeSignature(signature, ownKey)),
    key && [
      html('p', {}, rich('key_fingerprint', { digits: html('b', { class: 'code' }, fingerprint(key)) })),
      html('details', { class: 'muted' }, html('summary', {}, t('key_whole')), html('code', {}, key)),
    ],
  ];
}
