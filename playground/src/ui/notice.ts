import { element } from './dom.js';

const NOTICE_MILLISECONDS = 6000;

let timer: number | undefined;

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

export function notify(text: string): void {
  const notice = element('#notice', HTMLElement);
  notice.textContent = text;
  notice.hidden = false;
  window.clearTimeout(timer);
  timer = window.setTimeout(() => (notice.hidden = true), NOTICE_MILLISECONDS);
}

export function notifyError(what: string, error: unknown): void {
  notify(`${what}: ${messageOf(error)}`);
}
