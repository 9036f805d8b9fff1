/** Listens to the keyboard, the mouse and gamepads. */
import type { Play } from '../play.js';
import { isBound } from './controls.js';

const RADIANS_PER_PIXEL = 0.0025;
const ZOOM_PER_NOTCH = 1.1;

/** Whether the control that has the focus needs a key. All other keys are the game's. */
function isTaken({ target, code, key }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement) || target === document.body) return false;
  if (target.closest('dialog')) return true;
  if (target.matches('input[type=text]')) return /^([\d.,+\-e]|Arrow.*)$/i.test(key);
  // A click leaves no focus behind, so this control was reached by Tab.
  return /^(Arrow|Space)/.test(code);
}

function watchKeys({ controls }: Play, chooseLevel: (index: number) => void): void {
  addEventListener('keydown', (event) => {
    const { code, target, ctrlKey, metaKey, altKey, repeat } = event;
    const digit = /^Digit(\d)$/.exec(code)?.[1];
    if (ctrlKey || metaKey || altKey || isTaken(event) || !(digit ?? isBound(code))) return;
    event.preventDefault();
    if (target instanceof HTMLElement) target.blur();
    if (repeat) return;
    if (digit) chooseLevel(Number(digit) - 1);
    else controls.press(code);
  });
  addEventListener('keyup', ({ code }) => controls.release(code));
  addEventListener('blur', () => controls.releaseAll());
  addEventListener('click', ({ detail }) => {
    const control = document.activeElement?.closest('button, summary, input:not([type=text])');
    if (detail > 0 && control instanceof HTMLElement) control.blur();
  });
}

function watchMouse(play: Play, canvas: HTMLCanvasElement): void {
  const captured = () => document.pointerLockElement === canvas;
  canvas.addEventListener('mousedown', ({ button }) => {
    if (captured()) play.controls.press(`Mouse${button}`);
    // Where the browser refuses to capture the mouse, dragging still turns the camera.
    else if (!play.rig.planar) Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
  });
  addEventListener('mouseup', ({ button }) => play.controls.release(`Mouse${button}`));
  canvas.addEventListener('mousemove', ({ movementX, movementY, buttons }) => {
    if (!captured() && buttons === 0) return;
    play.rig.turn(-movementX * RADIANS_PER_PIXEL, -movementY * RADIANS_PER_PIXEL);
  });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener(
    'wheel',
    ({ deltaY }) => play.rig.zoom(ZOOM_PER_NOTCH ** Math.sign(deltaY)),
    { passive: true },
  );
}

export function watchDesktop(
  play: Play,
  canvas: HTMLCanvasElement,
  chooseLevel: (index: number) => void,
): void {
  watchKeys(play, chooseLevel);
  watchMouse(play, canvas);
  play.controls.findPad = () => {
    // Some browsers offer no gamepads to a page that is served in the clear.
    const pads = 'getGamepads' in navigator ? navigator.getGamepads() : [];
    return pads.find((pad) => pad?.mapping === 'standard') ?? pads.find(Boolean) ?? undefined;
  };
}
