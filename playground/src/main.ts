import { Game } from './game.js';
import { watchDesktop } from './input/desktop.js';
import { watchTouch } from './input/touch.js';
import { LEVEL_NAMES } from './levels/index.js';
import { formatOf, readModel } from './models/read.js';
import { Play } from './play.js';
import { DT } from './sim/session.js';
import { readAddress, writeAddress } from './tuning/address.js';
import { element } from './ui/dom.js';
import { notify, notifyError } from './ui/notice.js';

declare global {
  interface Window {
    /** For the browser's console, and for tests. */
    game: Game;
  }
}

/** On a machine that cannot keep up, the game slows down rather than fall further behind. */
const MAX_TICKS_PER_FRAME = 6;
/** Browsers refuse to change the address as often as a slider moves. */
const ADDRESS_MILLISECONDS = 300;

function runByClock(game: Game): void {
  let owed = 0;
  let before: number | undefined;
  game.renderer.setAnimationLoop((now) => {
    owed = Math.min(owed + (now - (before ?? now)) / 1000 / DT, MAX_TICKS_PER_FRAME);
    before = now;
    const ticks = Math.floor(owed);
    owed -= ticks;
    try {
      game.step(ticks);
      game.draw(owed);
    } catch (error) {
      console.error(error);
      notifyError('The level had to restart', error);
      game.play.open(game.play.choice);
    }
  });
}

function acceptModels({ play, renderer }: Game): void {
  const open = async (files: File[]) => {
    const file = files.find(formatOf) ?? files[0];
    if (!file) return;
    notify(`Opening ${file.name}…`);
    try {
      play.open(await readModel(file, files, renderer));
      notify('');
    } catch (error) {
      notifyError(`Cannot open ${file.name}`, error);
    }
  };
  const picker = element('#model', HTMLInputElement);
  picker.addEventListener('change', () => {
    void open([...(picker.files ?? [])]);
    picker.value = '';
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    void open([...(event.dataTransfer?.files ?? [])]);
  });
}

function showInAddress({ choice, crowd, tuning }: Play): void {
  const level = typeof choice === 'string' ? choice : 'course';
  history.replaceState(
    null,
    '',
    `?${writeAddress({ level, crowd, tuning }).toString()}${location.hash}`,
  );
}

function start(): void {
  const { complaints, ...setup } = readAddress(new URLSearchParams(location.search));
  const canvas = element('#view', HTMLCanvasElement);
  const play = new Play(setup);
  const game = new Game(canvas, play);
  let addressTimer: number | undefined;
  play.onNotice = notify;
  play.onChange = () => {
    game.refresh();
    clearTimeout(addressTimer);
    addressTimer = window.setTimeout(() => showInAddress(play), ADDRESS_MILLISECONDS);
  };
  watchDesktop(play, canvas, (index) => {
    const name = LEVEL_NAMES[index];
    if (name && name !== play.choice) play.open(name);
  });
  watchTouch(play, canvas);
  acceptModels(game);
  notify(complaints.join('\n'));
  if (location.hash !== '#paused') runByClock(game);
  window.game = game;
}

try {
  start();
} catch (error) {
  element('#hint', HTMLElement).textContent = `The playground cannot start: ${String(error)}`;
  throw error;
}
