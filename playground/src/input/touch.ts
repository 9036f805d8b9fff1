/** Touch: a stick, a button for each command, and a drag on the view to look. */
import type { Play } from '../play.js';
import { element } from '../ui/dom.js';

const RADIANS_PER_PIXEL = 0.006;
/** The share of the stick's radius at which it is pushed all the way. */
const FULL_PUSH = 0.7;

/** Follows each finger that comes down on an element, until it lifts. */
function follow(
  area: HTMLElement,
  moved: (now: PointerEvent, before: PointerEvent) => void,
  lifted?: (first: PointerEvent) => void,
): void {
  const fingers = new Map<number, { first: PointerEvent; last: PointerEvent }>();
  area.addEventListener('pointerdown', (event) => {
    if (event.pointerType === 'mouse') return;
    event.preventDefault(); // or the browser would add a mouse's events
    fingers.set(event.pointerId, { first: event, last: event });
    moved(event, event);
  });
  addEventListener('pointermove', (event) => {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    moved(event, finger.last);
    finger.last = event;
  });
  for (const end of ['pointerup', 'pointercancel'] as const) {
    addEventListener(end, ({ pointerId }) => {
      const finger = fingers.get(pointerId);
      if (finger) lifted?.(finger.first);
      fingers.delete(pointerId);
    });
  }
}

function watchStick({ controls }: Play): void {
  const stick = element('#stick', HTMLElement);
  const push = (x: number, y: number) => {
    const length = Math.max(1, Math.hypot(x, y));
    controls.touchStick = [x / length, y / length];
    stick.style.setProperty('--x', String(x / length));
    stick.style.setProperty('--y', String(y / length));
  };
  const moved = ({ clientX, clientY }: PointerEvent) => {
    const { x, y, width } = stick.getBoundingClientRect();
    const [radius, reach] = [width / 2, (FULL_PUSH * width) / 2];
    push((clientX - x - radius) / reach, (clientY - y - radius) / reach);
  };
  follow(stick, moved, () => push(0, 0));
}

function watchButtons({ controls }: Play): void {
  const keyUnder = ({ target }: PointerEvent) => (target as HTMLElement).dataset.key ?? '';
  follow(
    element('#buttons', HTMLElement),
    (now, before) => now === before && controls.press(keyUnder(now)),
    (first) => controls.release(keyUnder(first)),
  );
}

export function watchTouch(play: Play, canvas: HTMLCanvasElement): void {
  const show = (touch: boolean) => document.body.classList.toggle('touch', touch);
  show(matchMedia('(pointer: coarse)').matches);
  canvas.addEventListener('pointerdown', ({ pointerType }) => show(pointerType !== 'mouse'));
  watchStick(play);
  watchButtons(play);
  follow(canvas, (now, before) => {
    const [across, down] = [now.clientX - before.clientX, now.clientY - before.clientY];
    play.rig.turn(-across * RADIANS_PER_PIXEL, -down * RADIANS_PER_PIXEL);
  });
}
