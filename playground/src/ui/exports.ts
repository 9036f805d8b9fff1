/** What leaves the page: a recording, the tuning as C, and the address. */
import { sceneFile } from '../sim/scene-file.js';
import { DT, type Session } from '../sim/session.js';
import { element, tag } from './dom.js';
import { notify } from './notice.js';

export const lengthOf = ({ recordedTicks }: Session) => `${(recordedTicks * DT).toFixed(1)} s`;

export function saveScene(session: Session): void {
  const link = tag('a', {
    href: URL.createObjectURL(new Blob([sceneFile(session)], { type: 'application/json' })),
    download: `${session.level.title.toLowerCase().replace(' ', '-')}.json`,
  });
  link.click();
  URL.revokeObjectURL(link.href);
  const part = session.recordedTicks < session.tick ? 'the first ' : '';
  notify(`Saved ${part}${lengthOf(session)}. Replay it with: amble run ${link.download}`);
}

export async function showAndCopy(text: string): Promise<void> {
  element('#code pre', HTMLElement).textContent = text;
  element('#code', HTMLDialogElement).showModal();
  try {
    await navigator.clipboard.writeText(text);
    notify('Copied to the clipboard.');
  } catch {
    notify('The browser refused the clipboard: select the text to copy it.');
  }
}
