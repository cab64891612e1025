// Registers the service worker, and keeps it and its cache current.
import { showToast } from './notifications.js';

/**
 * Registers the worker (again, if its first installation failed), has it restore the files that
 * are missing from its cache, and checks for a new version.
 */
async function refreshServiceWorker() {
  try {
    const registration = await navigator.serviceWorker.register('service_worker.js');
    // A message keeps the active worker running, which would delay the activation of a newer one.
    if (!registration.installing && !registration.waiting) {
      registration.active?.postMessage('fill-cache');
    }
    await registration.update();
  } catch {
    // The host is unreachable. The next `online` or `visibilitychange` event retries.
  }
}

/** Has the service worker cache the files for books, from now on. */
export async function cacheBookFiles() {
  (await navigator.serviceWorker?.ready)?.active?.postMessage('cache-books');
}

/** Does nothing outside HTTPS and localhost, where browsers have no service workers. */
export function enableOfflineUse() {
  if (!navigator.serviceWorker) return;
  let isUpgrade = Boolean(navigator.serviceWorker.controller);
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    showToast(isUpgrade ? 'A new version is ready for the next start' : 'Ready to work offline');
    isUpgrade = true;
  });
  // An app on the home screen is resumed far more often than it is started.
  document.addEventListener('visibilitychange', refreshServiceWorker);
  window.addEventListener('online', refreshServiceWorker);
  refreshServiceWorker();
}
