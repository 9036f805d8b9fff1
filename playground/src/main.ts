import { Game } from './game.js';
import { LEVEL_NAMES } from './levels/index.js';
import { DT } from './sim/session.js';
import { addLevelButtons, element, notify, notifyError } from './ui/hud.js';
import { readModel } from './ui/models.js';

declare global {
  interface Window {
    /** For the browser's console, and for tests. */
    game: Game;
  }
}

/** On a machine that cannot keep up, the game slows down rather than fall further behind. */
const MAX_TICKS_PER_FRAME = 6;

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
      game.open(game.choice);
    }
  });
}

function acceptModels(game: Game): void {
  const open = (file?: File) => {
    if (!file) return;
    notify(`Opening ${file.name}…`);
    readModel(file, game.renderer).then(
      (model) => {
        element('#notice', HTMLElement).hidden = true;
        game.open(model);
      },
      (error: unknown) => notifyError(`Cannot open ${file.name}`, error),
    );
  };
  const picker = element('#model', HTMLInputElement);
  picker.addEventListener('change', () => {
    open(picker.files?.[0]);
    picker.value = '';
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
}

try {
  const query = new URLSearchParams(location.search);
  const level = LEVEL_NAMES.find((name) => name === query.get('level')) ?? 'course';
  const game = new Game(element('#view', HTMLCanvasElement), level);
  addLevelButtons((name) => game.open(name), level);
  acceptModels(game);
  if (!query.has('paused')) runByClock(game);
  window.game = game;
} catch (error) {
  element('#hint', HTMLElement).textContent = `The playground cannot start: ${String(error)}`;
  throw error;
}
